name: nightly
description: Load the HR exports behind checks, then count the lake.
schedule: "0 2 * * *"
params:
  exports: "${pipeline.folder}"
  out: out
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

  - id: census
    needs: [load]
    task: count
    with:
      tables: ["${params.out}/lake"]
      history: "${params.out}/audit/row_counts"
