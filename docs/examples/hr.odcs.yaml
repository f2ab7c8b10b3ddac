apiVersion: v3.1.0
kind: DataContract
id: hr
version: 1.0.0
status: active
schema:
  - name: emp
    properties:
      - {name: emp_id, logicalType: integer, physicalType: int, primaryKey: true}
      - {name: emp_name, logicalType: string, physicalType: varchar(50), required: true}
      - name: emp_salary
        logicalType: number
        physicalType: decimal(7,4)
        logicalTypeOptions: {exclusiveMinimum: 0}
      - name: bonus
        logicalType: number
        physicalType: decimal(9,2)
        quality:
          - {metric: nullValues, unit: percent, mustBeLessThan: 10, severity: warning}
      - {name: active, logicalType: boolean}
      - {name: born, logicalType: date}
      - {name: joining_date, logicalType: timestamp}
    quality:
      - {metric: rowCount, mustBeGreaterThan: 0}
  - name: dept
    properties:
      - {name: dept_id, logicalType: integer, physicalType: int, primaryKey: true}
      - {name: dept_name, logicalType: string, physicalType: varchar(40), required: true}
      - {name: budget, logicalType: number, physicalType: "decimal(12,2)", logicalTypeOptions: {minimum: 0}}
