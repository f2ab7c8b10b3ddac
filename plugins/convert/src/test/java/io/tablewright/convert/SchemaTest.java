package io.tablewright.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.tablewright.testing.ConvertFixture;
import io.tablewright.testing.Manual;
import io.tablewright.testing.Run;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTest extends ConvertFixture {
  private static final String SCHEMA = "{\"id\": \"int\"}";

  private final List<HttpServer> servers = new ArrayList<>();

  @AfterEach
  void stopServers() {
    servers.forEach(server -> server.stop(0));
  }

  private String serve(HttpHandler handler) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.createContext("/", handler);
    server.start();
    servers.add(server);
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private static void answer(HttpExchange exchange, int status, String body, String... header)
      throws IOException {
    if (header.length > 0) {
      exchange.getResponseHeaders().add(header[0], header[1]);
    }
    exchange.sendResponseHeaders(status, 0);
    try (exchange) {
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }

  private Run convertBy(Object schema, String csv, Object... more) throws IOException {
    Stream<Object> args =
        Stream.of(
            "convert",
            write("in.csv", csv),
            "--to",
            "out",
            "--mode",
            "overwrite",
            "--schema",
            schema);
    return shell().with("TOKEN", "s3cr3t").json(Stream.concat(args, Stream.of(more)).toArray());
  }

  private List<String> types() {
    return query("SELECT column_type FROM (DESCRIBE FROM %s)");
  }

  @Test
  void readsAListOfFieldsInAnEnvelopeAndSparksOwnJson() throws IOException {
    Path fields =
        write(
            "s.json",
            """
            {"data": {"columns": [{"name": "id", "type": "BIGINT", "nullable": false},
              {"name": "day", "type": "Date", "format": "MM/dd/yyyy"}]}}""");
    String csv = "id,day\n1,03/04/2021\n,03/04/2021\n";
    assertThat(convertBy(fields, csv).exits(2).err()).contains("--schema-pointer");
    convertBy(fields, csv, "--schema-pointer", "/data/columns", "--max-rejects", 1).ok();
    assertThat(rows()).containsExactly("1|2021-03-04");
    convertBy(
            write("s.json", StructType.fromDDL("a decimal(5,1), b timestamp_ntz, c short").json()),
            "a,b,c\n1,2021-03-04 1:02,3\n")
        .ok();
    assertThat(rows()).containsExactly("1.0|2021-03-04 01:02:00|3");
  }

  @Test
  void namesThatDialectsDisputeAreSparksUnlessToldOtherwise() throws IOException {
    Path schema = schema("a:float b:tinyint c:timestamp d:decimal e:NVARCHAR(max) f:bit g:money");
    convertBy(schema, "a,b,c,d,e,f,g\n1,1,2021-03-04,1,x,1,1\n").ok();
    assertThat(types())
        .containsExactly(
            "FLOAT",
            "TINYINT",
            "TIMESTAMP WITH TIME ZONE",
            "DECIMAL(10,0)",
            "VARCHAR",
            "BOOLEAN",
            "DECIMAL(19,4)");
    Run run =
        convertBy(
                schema,
                "a,b,c,d,e,f,g\n1,255,x,1,x,1,1\n1,256,x,1,x,1,1\n",
                "--type-names",
                "tsql",
                "--max-rejects",
                1)
            .ok();
    assertThat(run.columns("reason")).containsExactly("overflows 0 to 255");
    assertThat(types()).startsWith("DOUBLE", "SMALLINT", "BLOB", "DECIMAL(18,0)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"id": "intt"}                    | column id has the type 'intt'
          {"id": "decimal(40,2)"}           | 1 to 38 digits
          {"id": "int", "id": "date"}       | Duplicate field 'id'
          {"id": "int", "ID": "date"}       | the column ID twice
          [{"name": "id"}]                  | 'id' has no type
          {"id": {"type": "date", "format": "%d"}} | its format '%d' is not valid
          {}                                | it names no column
          <html>                            | not valid JSON in line 1
          """)
  void explainsAFaultySchema(String json, String message) throws IOException {
    assertThat(convertBy(write("s.json", json), "id\n1\n").exits(2).err()).contains(message);
  }

  @Test
  void theManualsRequestSendsItsToken() throws Exception {
    String server =
        serve(
            exchange ->
                answer(
                    exchange,
                    "Bearer s3cr3t".equals(exchange.getRequestHeaders().getFirst("Authorization"))
                        ? 200
                        : 401,
                    SCHEMA));
    write("in/a.csv", "id\n7\n");
    Stream<String> command =
        Manual.commandsForAService("docs/convert.md").get(0).stream()
            .map(word -> word.replace("https://example.com", server));

    shell().with("API_TOKEN", "s3cr3t").run(command.toArray()).ok();

    assertThat(rows()).containsExactly("7");
  }

  @Test
  void secretsFollowARedirectOnlyWithinTheirServer() throws IOException {
    List<String> seen = new CopyOnWriteArrayList<>();
    Consumer<HttpExchange> note =
        exchange ->
            seen.add(
                exchange.getRequestHeaders().getFirst("Authorization")
                    + " "
                    + exchange.getRequestHeaders().getFirst("X-Key"));
    String other =
        serve(
            exchange -> {
              note.accept(exchange);
              answer(exchange, 200, SCHEMA);
            });
    String api =
        serve(
            exchange -> {
              note.accept(exchange);
              answer(
                  exchange,
                  302,
                  "",
                  "Location",
                  exchange.getRequestURI().getPath().equals("/a") ? "b" : other);
            });
    Run run =
        convertBy(
                api + "/a",
                "id\n1\n",
                "--schema-token",
                "${env:TOKEN}",
                "--schema-header",
                "X-Key: k-${env:TOKEN}")
            .ok();
    assertThat(seen)
        .containsExactly("Bearer s3cr3t k-s3cr3t", "Bearer s3cr3t k-s3cr3t", "null null");
    assertThat(run.out() + run.err()).doesNotContain("s3cr3t");
    assertThat(types()).containsExactly("INTEGER");
  }

  @Test
  void waitsAsLongAsItIsAskedToAndTriesAgain() throws IOException {
    List<Long> times = new CopyOnWriteArrayList<>();
    String api =
        serve(
            exchange -> {
              times.add(System.nanoTime());
              int status = List.of(429, 503, 200).get(times.size() - 1);
              answer(exchange, status, SCHEMA, "Retry-After", status == 429 ? "1" : "0");
            });
    convertBy(api, "id\n1\n").ok();
    assertThat(times).hasSize(3);
    assertThat(times.get(1) - times.get(0)).isGreaterThanOrEqualTo(1_000_000_000L);
  }

  @Test
  void givesUpClearly() throws IOException {
    String api =
        serve(
            exchange -> {
              switch (exchange.getRequestURI().getPath()) {
                case "/down" -> answer(exchange, 500, "", "Retry-After", "0");
                case "/later" -> answer(exchange, 429, "", "Retry-After", "86400");
                case "/locked" -> answer(exchange, 401, "");
                case "/loop" -> answer(exchange, 302, "", "Location", "/loop");
                case "/huge" -> answer(exchange, 200, " ".repeat(9 << 20));
                default -> exchange.sendResponseHeaders(200, 0);
              }
            });
    assertThat(convertBy(api + "/down?k=hidden", "id\n").exits(3).err())
        .contains("HTTP 500")
        .doesNotContain("hidden");
    assertThat(convertBy(api + "/later", "id\n").exits(3).err()).contains("86400 s");
    assertThat(convertBy(api + "/locked", "id\n").exits(2).err()).contains("--schema-token");
    assertThat(convertBy(api + "/loop", "id\n").exits(2).err()).contains("without end");
    assertThat(convertBy(api + "/huge", "id\n").exits(2).err()).contains("larger than 8 MB");
    assertThat(
            convertBy(api + "/silent", "id\n", "--schema-timeout", "200ms", "--schema-retries", 0)
                .exits(3)
                .err())
        .contains("timed out");
  }
}
