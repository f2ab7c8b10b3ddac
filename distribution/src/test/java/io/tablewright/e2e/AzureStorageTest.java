package io.tablewright.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.tablewright.testing.Shell;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hadoop's real ABFS driver, over TLS, against the three Data Lake calls that reading needs. */
class AzureStorageTest {
  private static final String MODIFIED = "Wed, 01 May 2024 02:00:00 GMT";

  @TempDir Path folder;

  @Test
  void countsALakeAtAnAbfssPath() throws Exception {
    Path keys = folder.resolve("keys.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Shell.finish(
            new ProcessBuilder(
                    keytool,
                    "-genkeypair",
                    "-keyalg",
                    "EC",
                    "-dname",
                    "CN=test",
                    "-ext",
                    "san=ip:127.0.0.1",
                    "-keystore",
                    keys.toString(),
                    "-storepass",
                    "changeit")
                .start())
        .ok();
    KeyManagerFactory identity = KeyManagerFactory.getInstance("PKIX");
    identity.init(
        KeyStore.getInstance(keys.toFile(), "changeit".toCharArray()), "changeit".toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(identity.getKeyManagers(), null, null);
    HttpsServer server =
        HttpsServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.createContext("/", AzureStorageTest::answer);
    server.start();
    try {
      ProcessBuilder count =
          Shell.in(folder)
              .with("KEY", "a2V5")
              .process(
                  List.of(
                      "-Djavax.net.ssl.trustStore=" + keys,
                      "-Djavax.net.ssl.trustStorePassword=changeit"),
                  "count",
                  "abfss://data@127.0.0.1/lake",
                  "--conf=spark.hadoop.fs.azure.abfs.endpoint=127.0.0.1:"
                      + server.getAddress().getPort(),
                  "--conf=spark.hadoop.fs.azure.account.key=${env:KEY}",
                  "--conf=spark.hadoop.fs.azure.account.hns.enabled=true",
                  "--conf=spark.hadoop.fs.azure.io.retry.max.retries=0",
                  "--versions=latest",
                  "--format=json");

      assertThat(Shell.finish(count.start()).ok().columns("location", "row_count"))
          .containsExactly(
              "abfss://data@127.0.0.1/lake/sales/customers 41",
              "abfss://data@127.0.0.1/lake/sales/orders 900",
              "abfss://data@127.0.0.1/lake/web/visits 275");
    } finally {
      server.stop(0);
    }
  }

  private static void answer(HttpExchange call) throws IOException {
    try (call) {
      Matcher listed =
          Pattern.compile("directory=([^&]*)")
              .matcher(Objects.toString(call.getRequestURI().getQuery(), ""));
      boolean isListing = listed.find();
      Path file =
          Shell.EXAMPLES.resolve(
              isListing
                  ? listed.group(1)
                  : call.getRequestURI().getPath().replaceFirst(".*?/data/", ""));
      if (!Files.exists(file)) {
        call.sendResponseHeaders(404, -1);
      } else if (call.getRequestMethod().equals("HEAD")) {
        call.getResponseHeaders().set("Content-Length", String.valueOf(Files.size(file)));
        call.getResponseHeaders().set("Last-Modified", MODIFIED);
        call.getResponseHeaders().set("ETag", "1");
        call.getResponseHeaders()
            .set("x-ms-resource-type", Files.isDirectory(file) ? "directory" : "file");
        call.sendResponseHeaders(200, -1);
      } else {
        byte[] body =
            isListing ? listing(file) : range(file, call.getRequestHeaders().getFirst("Range"));
        call.sendResponseHeaders(isListing ? 200 : 206, body.length);
        call.getResponseBody().write(body);
      }
    }
  }

  private static byte[] listing(Path folder) throws IOException {
    List<Map<String, Object>> paths = new ArrayList<>();
    for (File entry : folder.toFile().listFiles()) {
      String name = Shell.EXAMPLES.relativize(entry.toPath()).toString();
      paths.add(
          Map.of(
              "name",
              name,
              "isDirectory",
              entry.isDirectory(),
              "contentLength",
              entry.length(),
              "lastModified",
              MODIFIED));
    }
    return new ObjectMapper().writeValueAsBytes(Map.of("paths", paths));
  }

  private static byte[] range(Path file, String header) throws IOException {
    String[] ends = header.substring("bytes=".length()).split("-");
    byte[] all = Files.readAllBytes(file);
    return Arrays.copyOfRange(
        all, Integer.parseInt(ends[0]), Math.min(all.length, Integer.parseInt(ends[1]) + 1));
  }
}
