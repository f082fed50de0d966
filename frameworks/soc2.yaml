id: soc2
title: SOC 2 Trust Services Criteria (2017)
version: "2017"
source: https://www.aicpa-cima.com/resources/download/2017-trust-services-criteria-with-revised-points-of-focus-2022
note: >-
  Reached through the NIST SP 800-53 controls that the rules name, so the mapping is coarse. Each
  criterion asks for much more than its rules can show.
controls:
  - {id: CC1.1, title: Leaders act with integrity, checkable: false}
  - {id: CC1.2, title: The board oversees independently, checkable: false}
  - {id: CC1.3, title: Structures and authority are defined, checkable: false}
  - {id: CC1.4, title: Competent people are hired and kept, checkable: false}
  - {id: CC1.5, title: People answer for their duties, checkable: false}
  - id: CC2.1
    title: Controls rest on good information
    rules: [control:AU-2, control:AU-3, control:AU-12]
  - {id: CC2.2, title: Staff are told their duties, checkable: false}
  - {id: CC2.3, title: Outsiders are kept informed, checkable: false}
  - {id: CC3.1, title: Objectives are clear, checkable: false}
  - {id: CC3.2, title: Risks are identified and analysed, checkable: false}
  - {id: CC3.3, title: Fraud is considered, checkable: false}
  - {id: CC3.4, title: Major changes are assessed, checkable: false}
  - id: CC4.1
    title: Controls are evaluated
    rules: [control:CA-7]
  - {id: CC4.2, title: Shortfalls are reported and mended, checkable: false}
  - {id: CC5.1, title: Controls are chosen to lower risk, checkable: false}
  - id: CC5.2
    title: Technology has general controls
    rules: [control:CM-6]
  - {id: CC5.3, title: Policies put controls into practice, checkable: false}
  - id: CC6.1
    title: Assets are protected by access control and encryption
    rules:
      [control:AC-3, control:AC-12, control:AC-14, control:IA-2, control:IA-3, control:IA-5,
       control:IA-5(7), control:IA-8, control:IA-9, control:SC-12, control:SC-28, control:SC-39]
  - id: CC6.2
    title: Users are registered and removed
    rules: [control:AC-2]
  - id: CC6.3
    title: Access follows roles and least privilege
    rules: [control:AC-5, control:AC-6, control:AC-6(2), control:AC-6(5), control:AC-6(8)]
  - {id: CC6.4, title: Premises are restricted, checkable: false}
  - {id: CC6.5, title: Retired equipment is wiped, checkable: false}
  - id: CC6.6
    title: Boundaries keep out outside threats
    rules: [control:AC-4, control:AC-17, control:CM-7, control:SC-7, control:SC-7(5)]
  - id: CC6.7
    title: Data is protected as it moves
    rules: [control:AC-21, control:AC-22, control:SC-8, control:SC-13, control:SC-23]
  - id: CC6.8
    title: Unauthorised software is stopped
    rules: [control:CM-14, control:SI-3, control:SI-7, control:SR-11]
  - id: CC7.1
    title: Weak settings and new flaws are detected
    rules: [control:CM-2, control:CM-6, control:RA-5, control:SA-22, control:SI-2]
  - id: CC7.2
    title: Systems are watched for anomalies
    rules: [control:AU-2, control:AU-6, control:AU-9, control:AU-11, control:AU-12, control:SI-4]
  - id: CC7.3
    title: Security events are evaluated
    rules: [control:AU-6, control:IR-6, control:SI-5]
  - {id: CC7.4, title: Incidents get a planned response, checkable: false}
  - id: CC7.5
    title: Systems recover from incidents
    rules: [control:CP-10]
  - id: CC8.1
    title: Changes are authorised and tested
    rules: [control:CM-3, control:SA-3]
  - {id: CC9.1, title: Business disruption is planned for, checkable: false}
  - {id: CC9.2, title: "Vendors' risks are managed", checkable: false}
  - {id: A1.1, title: Capacity is managed}
  - id: A1.2
    title: Backups and redundancy are in place
    rules: [control:CP-6, control:CP-9, control:CP-10, control:SC-5, control:SC-36]
  - {id: A1.3, title: Recovery is tested, checkable: false}
  - id: C1.1
    title: Confidential data is identified and kept
    rules: [control:SC-28, control:SI-12]
  - {id: C1.2, title: Confidential data is disposed of, checkable: false}
  - {id: PI1.1, title: Processing is specified, checkable: false}
  - {id: PI1.2, title: Inputs are complete and accurate, checkable: false}
  - {id: PI1.3, title: Processing is correct, checkable: false}
  - {id: PI1.4, title: Outputs are complete and timely, checkable: false}
  - {id: PI1.5, title: Records are stored intact, checkable: false}
  - {id: P1.1, title: People get a privacy notice, checkable: false}
  - {id: P2.1, title: People can choose and consent, checkable: false}
  - {id: P3.1, title: Collection is limited to its purpose, checkable: false}
  - {id: P3.2, title: Explicit consent comes first, checkable: false}
  - {id: P4.1, title: Use is limited to its purpose, checkable: false}
  - {id: P4.2, title: Personal data is kept no longer than needed, checkable: false}
  - {id: P4.3, title: Personal data is disposed of safely, checkable: false}
  - {id: P5.1, title: People can see their data, checkable: false}
  - {id: P5.2, title: People can correct their data, checkable: false}
  - {id: P6.1, title: Disclosure needs consent, checkable: false}
  - {id: P6.2, title: Authorised disclosures are recorded, checkable: false}
  - {id: P6.3, title: Unauthorised disclosures are recorded, checkable: false}
  - {id: P6.4, title: Vendors commit to privacy, checkable: false}
  - {id: P6.5, title: Vendors report leaks, checkable: false}
  - {id: P6.6, title: Breaches are announced, checkable: false}
  - {id: P6.7, title: People can learn of disclosures, checkable: false}
  - {id: P7.1, title: Personal data is accurate, checkable: false}
  - {id: P8.1, title: Complaints are resolved, checkable: false}
