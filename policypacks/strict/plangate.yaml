# Rules of your own, overrides and waivers go here, as for `plangate scan`.
version: 1
strict: true
