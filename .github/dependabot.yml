version: 2
updates:
  - package-ecosystem: maven
    directory: /
    schedule:
      interval: weekly
    ignore:
      # Later releases need JDK 21 to run, and the build must work on 17.
      - dependency-name: com.google.errorprone:error_prone_core
        versions: [">= 2.43"]
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: weekly
