id: pci-dss-4.0
title: PCI DSS v4.0
version: "4.0"
source: https://www.pcisecuritystandards.org/standards/pci-dss/
note: >-
  Reached through the NIST SP 800-53 controls that the rules name, so the mapping is coarse.
  Requirements are listed to their second level, without the appendices. Every scanned resource is
  taken to be in scope.
controls:
  - {id: "1.1", title: Network security has owners and procedures, checkable: false}
  - id: "1.2"
    title: Network controls are configured and maintained
    rules: [control:AC-4, control:CM-7]
  - id: "1.3"
    title: Traffic to and from card data is restricted
    rules: [control:AC-4, control:SC-7, control:SC-7(5)]
  - id: "1.4"
    title: Untrusted networks are kept apart
    rules: [control:AC-17, control:SC-7]
  - {id: "1.5", title: Devices on both networks are secured, checkable: false}
  - {id: "2.1", title: Secure configuration has owners and procedures, checkable: false}
  - id: "2.2"
    title: Components are hardened
    rules: [control:CM-2, control:CM-6, control:CM-7, control:SC-39]
  - {id: "2.3", title: Wireless networks are hardened, checkable: false}
  - {id: "3.1", title: Stored data has owners and procedures, checkable: false}
  - {id: "3.2", title: As little account data as possible is stored}
  - {id: "3.3", title: Authentication data is not kept, checkable: false}
  - {id: "3.4", title: Card numbers are masked on display, checkable: false}
  - id: "3.5"
    title: Stored card numbers are unreadable
    rules: [control:SC-28]
  - id: "3.6"
    title: Keys are protected
    rules: [control:SC-12]
  - id: "3.7"
    title: Keys are managed through their life
    rules: [control:SC-12]
  - {id: "4.1", title: Encryption in transit has owners and procedures, checkable: false}
  - id: "4.2"
    title: Card numbers are encrypted in transit
    rules: [control:SC-8, control:SC-23]
  - {id: "5.1", title: Malware defence has owners and procedures, checkable: false}
  - id: "5.2"
    title: Malware is stopped or detected
    rules: [control:SI-3]
  - {id: "5.3", title: Malware defence stays active and current, checkable: false}
  - {id: "5.4", title: Users are protected from phishing, checkable: false}
  - {id: "6.1", title: Secure development has owners and procedures, checkable: false}
  - {id: "6.2", title: Own software is built securely, checkable: false}
  - id: "6.3"
    title: Vulnerabilities are found and patched
    rules: [control:RA-5, control:SA-22, control:SI-2]
  - id: "6.4"
    title: Public web applications are protected
    rules: [control:SI-10]
  - id: "6.5"
    title: Changes are managed
    rules: [control:CM-3]
  - {id: "7.1", title: Access limits have owners and procedures, checkable: false}
  - id: "7.2"
    title: Access is the least that a job needs
    rules: [control:AC-5, control:AC-6, control:AC-6(2), control:AC-6(5), control:AC-6(8)]
  - id: "7.3"
    title: A system enforces access
    rules: [control:AC-3, control:AC-14, control:AC-21, control:AC-22]
  - {id: "8.1", title: Authentication has owners and procedures, checkable: false}
  - id: "8.2"
    title: Accounts are managed through their life
    rules: [control:AC-2, control:AC-12]
  - id: "8.3"
    title: Authentication is strong
    rules: [control:IA-2, control:IA-5, control:IA-8]
  - {id: "8.4", title: Access to card data needs a second factor}
  - {id: "8.5", title: Second factors cannot be bypassed, checkable: false}
  - id: "8.6"
    title: Service accounts are managed
    rules: [control:IA-5(7), control:IA-9]
  - {id: "9.1", title: Physical security has owners and procedures, checkable: false}
  - {id: "9.2", title: Entry to premises is controlled, checkable: false}
  - {id: "9.3", title: Staff and visitors are authorised, checkable: false}
  - {id: "9.4", title: Media are kept and destroyed safely, checkable: false}
  - {id: "9.5", title: Card terminals are protected, checkable: false}
  - {id: "10.1", title: Logging has owners and procedures, checkable: false}
  - id: "10.2"
    title: Audit logs are on
    rules: [control:AU-2, control:AU-3, control:AU-12]
  - id: "10.3"
    title: Audit logs are protected
    rules: [control:AU-9]
  - id: "10.4"
    title: Audit logs are reviewed
    rules: [control:AU-6]
  - id: "10.5"
    title: Audit logs are kept
    rules: [control:AU-11]
  - {id: "10.6", title: Clocks agree, checkable: false}
  - id: "10.7"
    title: Failed safeguards are noticed
    rules: [control:CA-7]
  - {id: "11.1", title: Security testing has owners and procedures, checkable: false}
  - {id: "11.2", title: Rogue access points are found, checkable: false}
  - id: "11.3"
    title: Vulnerabilities are scanned for
    rules: [control:RA-5]
  - {id: "11.4", title: Penetration tests are run, checkable: false}
  - id: "11.5"
    title: Intrusions and file changes are detected
    rules: [control:SI-4, control:SI-7]
  - {id: "11.6", title: Changes to payment pages are detected, checkable: false}
  - {id: "12.1", title: A security policy exists, checkable: false}
  - {id: "12.2", title: Acceptable use is defined, checkable: false}
  - {id: "12.3", title: Risks are assessed, checkable: false}
  - {id: "12.4", title: Compliance is managed, checkable: false}
  - {id: "12.5", title: The scope is recorded and confirmed, checkable: false}
  - {id: "12.6", title: Staff get awareness training, checkable: false}
  - {id: "12.7", title: Staff are screened, checkable: false}
  - {id: "12.8", title: "Providers' risks are managed", checkable: false}
  - {id: "12.9", title: Providers support their customers, checkable: false}
  - id: "12.10"
    title: Incidents get a prompt response
    rules: [control:IR-6]
