package io.tablewright.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.ConvertFixture;
import io.tablewright.testing.DuckDb;
import io.tablewright.testing.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Schemas as APIs and databases serve them. A key that bears on values is followed or refused. */
class SchemaFormsTest extends ConvertFixture {
  private Run convertBy(String schema, String file, String text, Object... more)
      throws IOException {
    List<Object> args = new ArrayList<>(List.of("--schema", write("schema", schema)));
    args.addAll(List.of(more));
    return convert(write(file, text), "", args.toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " :: ",
      quoteCharacter = '~',
      textBlock =
          """
      v numeric(5, 2) NOT NULL :: 1.5 :: DECIMAL(5,2) 1.50 :: 1000
      CREATE TABLE [dbo].[t] ([v] [tinyint] IDENTITY(1,1), CONSTRAINT [pk] PRIMARY KEY CLUSTERED ([v] ASC)) ON [PRIMARY] :: 200 :: SMALLINT 200 :: -1
      /* a, b */ create table if not exists `t` (`v` int(10) unsigned DEFAULT '0' COMMENT 'a, (b', KEY `i` (`v`)) ENGINE=InnoDB; :: 4294967295 :: BIGINT 4294967295 :: -1
      CREATE TABLE t (v enum('a','b') CHARACTER SET utf8) :: a :: VARCHAR a :: c
      CREATE TABLE public.t ("v" timestamp(3) with time zone DEFAULT now()) :: 2024-03-04 10:00+01 :: TIMESTAMP WITH TIME ZONE 2024-03-04 09:00:00+00 :: x
      CREATE TABLE t (v character varying(2) COLLATE "C") :: ab :: VARCHAR ab :: abc
      v array<struct<a: decimal(3,1), b: varchar(1)>> :: "[{""a"": 1, ""b"": ""x""}]" :: STRUCT(a DECIMAL(3,1), b VARCHAR)[] [{'a': 1.0, 'b': x}] :: "[{""b"": ""xy""}]"
      CREATE TABLE t (v numeric, UNIQUE (v)); ALTER TABLE t OWNER TO me; /* PostgreSQL */ :: 19.99 :: DECIMAL(38,18) 19.990000000000000000 :: x
      CREATE TABLE t (v int); ALTER TABLE ONLY t ADD CONSTRAINT k PRIMARY KEY (v); :: 1 :: INTEGER 1 :: ""
      {"allOf": [{"properties": {"v": {"type": "integer"}}}, {"properties": {"v": {"maximum": 1}}}]} :: 1 :: BIGINT 1 :: 2
      {"type": "record", "name": "r", "fields": [{"name": "v", "type": {"type": "int", "logicalType": "date"}}]} :: 19000 :: DATE 2022-01-08 :: x
      v int4[] :: [1] :: INTEGER[] [1] :: [1.5]
      v varbinary(1) :: 0x41 :: BLOB A :: 0x4142
      [{"name": "v", "type": "NUMERIC", "mode": "NULLABLE"}] :: 0.5 :: DECIMAL(38,9) 0.500000000 :: x
      {"schema": {"fields": [{"name": "v", "type": "BYTES"}]}} :: QQ== :: BLOB A :: ?
      {"Table": {"StorageDescriptor": {"Columns": []}, "PartitionKeys": [{"Name": "v", "Type": "date"}]}} :: 2024-03-04 :: DATE 2024-03-04 :: x
      [{"column_name": "v", "data_type": "text", "character_maximum_length": 2}] :: ab :: VARCHAR ab :: abc
      {"fields": [{"name": "v", "type": "double", "constraints": {"minimum": 0}}]} :: 0 :: DOUBLE 0.0 :: NaN
      {"type": "object", "properties": {"v": {"type": "number", "multipleOf": 0.01, "exclusiveMaximum": 10}}} :: 9.99 :: DECIMAL(38,2) 9.99 :: 10
      {"properties": {"v": {"anyOf": [{"$ref": "#/$defs/c"}, {"type": "null"}]}}, "$defs": {"c": {"type": "string", "pattern": "^[A-Z]+$"}}} :: AB :: VARCHAR AB :: Ab
      {"properties": {"v": {"enum": ["a.", null]}}} :: a. :: VARCHAR a. :: ab
      {"type": "record", "name": "r", "fields": [{"name": "v", "type": {"type": "bytes", "logicalType": "decimal", "precision": 3, "scale": 1}}]} :: 1.5 :: DECIMAL(3,1) 1.5 :: 1.55
      {"schema": "{\\"type\\": \\"record\\", \\"name\\": \\"r\\", \\"fields\\": [{\\"name\\": \\"v\\", \\"type\\": \\"long\\"}]}"} :: 1 :: BIGINT 1 :: x
      """)
  void aFormGivesItsTypeAndItsLimits(String schema, String good, String stored, String bad)
      throws IOException {
    Run run =
        convertBy(
                schema,
                "in.csv",
                "v\n" + good + "\n" + bad + "\n",
                "--max-rejects=1",
                "--delimiter=,")
            .ok();
    assertThat(run.number("rows_rejected")).isEqualTo(1);
    assertThat(query("SELECT typeof(v) || ' ' || v::text FROM %s")).containsExactly(stored);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " :: ",
      quoteCharacter = '~',
      textBlock =
          """
      CREATE TABLE t (v int CHECK (v > 0)) :: CHECK
      CREATE TABLE t (v int); CREATE TABLE u (v int) :: 2 tables
      CREATE TABLE t (v int); ALTER TABLE t WITH CHECK ADD CONSTRAINT c CHECK (v > 0) :: CHECK
      CREATE TABLE t (v int); ALTER TABLE t ALTER COLUMN v SET NOT NULL :: ALTER TABLE
      {"properties": {"v": {"allOf": [{"maxLength": 2}], "maxLength": 5}}} :: two values for maxLength
      v geometry :: has the type 'geometry'
      {"properties": {"v": {"type": "integer", "multipleOf": 3}}} :: multipleOf
      {"properties": {"v": {"$ref": "https://example.com/v"}}} :: not in it
      {"properties": {"v": {"$ref": "#"}}} :: nested without end
      [{"name": "v", "type": "date", "minimum": "2020-01-01"}] :: minimum
      [{"name": "v", "type": "decimal(5,1)", "scale": 2}] :: make them agree
      {"type": "record", "name": "r", "fields": [{"name": "v", "type": "nope"}]} :: no valid Avro schema
      """)
  void whatCannotBeFollowedIsRefused(String schema, String message) throws IOException {
    assertThat(convertBy(schema, "in.csv", "v\n1\n").exits(2).out()).contains(message);
  }

  @Test
  void aTypedSourceIsHeldToTheSameLimits() throws IOException {
    DuckDb.execute(
        "COPY (FROM (VALUES (1, 'a'::blob), (-1, 'a'), (1, 'ab')) t(n, b)) TO '"
            + folder
            + "/in.parquet'");
    write(
        "schema",
        "[{\"name\": \"n\", \"type\": \"int\", \"minimum\": 0}, {\"name\": \"b\", \"type\": \"binary(1)\"}]");
    convert("in.parquet", "", "--schema=schema", "--max-rejects=2").ok();
    assertThat(rows()).containsExactly("1|a");
  }
}
