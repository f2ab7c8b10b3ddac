name: watch-lake
description: Count every table of a lake into a history, then look for unusual counts.
schedule: "0 6 * * *"
params:
  lake: lake
  history: audit/row_counts
steps:
  - id: census
    task: count
    with:
      tables: ["${params.lake}"]
      history: "${params.history}"
      report: lake.html

  - id: judge
    needs: [census]
    task: alerts
    with:
      history: "${params.history}"
