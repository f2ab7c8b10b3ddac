description: Stage, check, exchange. Makes or replaces a live table from an export, if the export is sound.
params:
  file:
  schema:
  table:
  key:
  checks: []
  max-removed: 25%
steps:
  # Types every value by the schema, and publishes the rows only if all checks pass. The first run
  # makes the table. Each later one keeps the old rows for a rollback.
  - id: exchange
    task: refresh
    with:
      table: "${params.table}"
      from: "${params.file}"
      schema: "${params.schema}"
      create: true
      key: "${params.key}"
      check: "${params.checks}"
      max-removed: "${params.max-removed}"
