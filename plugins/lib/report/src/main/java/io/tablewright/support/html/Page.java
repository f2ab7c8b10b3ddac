package io.tablewright.support.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Option;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Base64;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.fs.Path;

/** A report as one file that loads nothing, in light and in dark. */
public final class Page {
  private Page() {}

  /** The option that names a report. Its ending keeps a slip from overwriting a file of data. */
  public static Option<String> option(String description) {
    return Option.of(
            "report",
            "FILE.html",
            description,
            name -> {
              if (!name.matches("(?is).*\\.html?")) {
                throw new IllegalArgumentException("expected a name that ends in .html");
              }
              return name;
            })
        .path()
        .written();
  }

  /** Refuses a page on the disk of a driver that runs on some node. Call it before long work. */
  public static void requireLasting(Engine engine, String file) throws IOException {
    Map<String, String> settings = engine.settings();
    if ("cluster".equals(settings.get("spark.submit.deployMode"))
        || "true".equals(settings.get("spark.kubernetes.submitInDriver"))) {
      engine.storage().path(file);
    }
  }

  /**
   * Writes a page, over an earlier one if there is any, and returns where.
   *
   * @param assets resources of the plugin: {@code .css} adds to the style sheet, and {@code .js} is
   *     the only script that the page may run
   */
  public static Path write(Storage storage, String file, String title, Html body, URL... assets)
      throws IOException {
    String styles = read(requireNonNull(Page.class.getResource("page.css"))) + read(".css", assets);
    String script = read(".js", assets);
    String policy =
        "default-src 'none'; style-src 'unsafe-inline'"
            + (script.isEmpty() ? "" : "; script-src 'sha256-" + sha256(script) + "'");
    String page =
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
            + ("<meta http-equiv=\"Content-Security-Policy\" content=\"" + policy + "\">")
            + "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">"
            + Html.tag("title").of(title)
            + ("<style>\n" + styles + "</style></head>\n<body>")
            + Html.tag("main").of(Html.tag("h1").of(title), body)
            + (script.isEmpty() ? "" : "<script>" + script + "</script>")
            + "</body></html>\n";
    Path path = storage.document(file);
    try {
      storage.replace(path, out -> out.write(page.getBytes(UTF_8)));
    } catch (IOException failure) {
      throw TablewrightException.failed(
              Storage.display(path),
              "the report cannot be written: " + TablewrightException.describe(failure),
              "Name a file in a folder that you may write to")
          .causedBy(failure);
    }
    return path;
  }

  private static String read(String ending, URL... assets) throws IOException {
    StringBuilder text = new StringBuilder();
    for (URL asset : assets) {
      text.append(asset.getPath().endsWith(ending) ? read(asset) : "");
    }
    return text.toString();
  }

  /** With the line ends that a browser sees, as it hashes those. */
  private static String read(URL resource) throws IOException {
    try (InputStream in = resource.openStream()) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  private static String sha256(String text) {
    return Base64.getEncoder().encodeToString(DigestUtils.sha256(text));
  }
}
