name: nightly
description: Load the HR exports behind checks, test them against their contract, and count the lake.
schedule: "0 2 * * *"
params:
  exports: "${pipeline.folder}"
  out: out
  # With --param notify=slack (or teams, or json), a failure is posted to $WEBHOOK_URL.
  notify: []
steps:
  - id: load
    pipeline: safe-load.yaml
    for-each:
      - {name: emp, key: emp_id, checks: ["emp_salary > 0"]}
      - {name: dept, key: dept_id, checks: ["budget >= 0", "dept_name IS NOT NULL"]}
    retries: 2
    timeout: 30m
    with:
      file: "${params.exports}/${item.name}.csv"
      schema: "${params.exports}/${item.name}.json"
      table: "delta:${params.out}/lake/hr/${item.name}"
      key: "${item.key}"
      checks: "${item.checks}"

  - id: contract
    needs: [load]
    task: check
    with:
      tables: ["${params.out}/lake/hr"]
      contract: "${pipeline.folder}/hr.odcs.yaml"

  - id: census
    needs: [load]
    task: count
    with:
      tables: ["${params.out}/lake"]
      history: "${params.out}/audit/row_counts"

  - id: tell
    when: failure
    for-each: "${params.notify}"
    task: notify
    with:
      url: "${env:WEBHOOK_URL}"
      form: "${item}"
      message: "nightly ended as ${run.status} on ${run.date}.\n${run.failures}"
