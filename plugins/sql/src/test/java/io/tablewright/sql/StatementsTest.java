package io.tablewright.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      /* first */ select 'INSERT'                   | true
      CREATE OR REPLACE TEMP VIEW v AS SELECT 1     | true
      CREATE TABLE IF NOT EXISTS t (id int)         | true
      CREATE TABLE t (id int)                       | false
      WITH s AS (SELECT 1) INSERT INTO t FROM s     | false
      FROM s INSERT INTO t SELECT *                 | false
      DROP TABLE t                                  | false
      """)
  void onlyWhatCannotChangeRowsTwiceIsRepeatable(String statement, boolean isRepeatable) {
    assertThat(Statements.isRepeatable(statement)).isEqualTo(isRepeatable);
  }
}
