steps:
  - {id: stage, task: convert, with: {files: in.csv, to: stage, mode: overwrite}}
  - {id: append, needs: stage, task: convert, with: {files: stage, to: "delta:log", mode: append}}
  - {id: last, needs: append, task: count, with: {tables: late.csv}}
