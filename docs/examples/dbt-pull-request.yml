# A GitHub Actions workflow for a repository that holds the dbt project. Copy it to .github/workflows/.
name: dbt
on: pull_request

jobs:
  build:
    runs-on: ubuntu-latest
    services:
      postgres:
        image: postgres:18
        env: {POSTGRES_USER: tallymark, POSTGRES_HOST_AUTH_METHOD: trust}
        ports: ["5432:5432"]
        options: --health-cmd pg_isready --health-interval 2s --health-retries 30
    env:
      TALLYMARK_DATABASE_URL: postgresql://tallymark@localhost/tallymark
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: {python-version: "3.13"}
      # For a project written by `tallymark init`, name your copy of Tallymark: "tallymark[lint] @ git+URL".
      - run: pip install ".[lint]"
      - name: Build, test and lint
        run: |
          cp profiles.yml.example profiles.yml
          tallymark migrate --sample
          dbt build
          sqlfluff lint models
