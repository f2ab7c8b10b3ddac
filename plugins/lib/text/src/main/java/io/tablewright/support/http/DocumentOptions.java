package io.tablewright.support.http;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** An option that names a file or a URL, such as {@code --schema}, and those for fetching it. */
public final class DocumentOptions {
  /** Room for tens of thousands of columns. */
  public static final int MAX_BYTES = 8 << 20;

  final Option<String> location;
  final Option<List<String>> header;
  final Option<String> token;
  final Option<Duration> timeout;
  final Option<Integer> retries;

  public DocumentOptions(String name, String description) {
    this.location = Option.text(name, "URL|FILE", description).path();
    this.header =
        Option.of(
                name + "-header",
                "'NAME: VALUE'",
                "A header for the " + name + "'s URL. Write a secret in it as ${env:NAME}.",
                text -> matching(text, "[\\w-]+:[ -~]*", "NAME: VALUE, in one line of ASCII"))
            .secret()
            .repeated();
    this.token =
        Option.of(
                name + "-token",
                "TOKEN",
                "A bearer token for the " + name + "'s URL, as ${env:NAME} or ${file:PATH}.",
                text -> matching(text, "[!-~]+", "a token, without spaces"))
            .secret();
    this.timeout =
        Option.duration(name + "-timeout", "How long one request for the " + name + " may take.")
            .withDefault("30s");
    this.retries =
        Option.integer(name + "-retries", 0, "How often to ask again after 429, 5xx or no answer.")
            .withDefault("3");
  }

  /** The option that names the document, the caller's own about it, and those for fetching it. */
  public List<Option<?>> with(Option<?>... own) {
    List<Option<?>> all = new ArrayList<>(List.of(location));
    all.addAll(List.of(own));
    all.addAll(List.of(header, token, timeout, retries));
    return List.copyOf(all);
  }

  public boolean isNamed(Options options) {
    return options.has(location);
  }

  /** Refuses options about the document where none is named. */
  public void check(Options options, List<Option<?>> about) {
    for (Option<?> option : about) {
      if (options.has(option) && !isNamed(options)) {
        throw TablewrightException.invalid(
            "--" + option.name(), "there is no " + location.name(), "Pass --" + location.name());
      }
    }
  }

  /** The file, if the options name one and not a URL. */
  public Optional<String> file(Options options) {
    return options.find(location).filter(text -> !isUrl(text));
  }

  /** The document's name for messages. A URL's user and query may hold secrets. */
  public String shown(Options options) {
    return withoutSecrets(options.get(location));
  }

  /** A file's name as it is, or a URL without its user and its query. */
  public static String withoutSecrets(String text) {
    return isUrl(text)
        ? text.replaceFirst("(?<=//)[^/]*@", "").replaceFirst("(?s)[?#].*", "")
        : text;
  }

  /** The document, which must be named. */
  public byte[] read(Options options, Context context) throws IOException {
    String text = options.get(location);
    byte[] bytes =
        isUrl(text)
            ? new DocumentRequest(this, text, shown(options), options, context::say).send()
            : readFile(text, context.engine().storage());
    if (bytes.length > MAX_BYTES) {
      throw TablewrightException.invalid(
          shown(options),
          "it is larger than " + (MAX_BYTES >> 20) + " MB",
          "Check that it is a " + location.name());
    }
    return bytes;
  }

  private byte[] readFile(String name, Storage storage) throws IOException {
    Path path = storage.document(name);
    if (storage.status(path).filter(FileStatus::isFile).isEmpty()) {
      throw TablewrightException.invalid(
          name, "there is no such file", "Check --" + location.name());
    }
    try (InputStream in = storage.fileSystem(path).open(path)) {
      return in.readNBytes(MAX_BYTES + 1);
    }
  }

  private static boolean isUrl(String location) {
    return location.matches("(?is)https?://.*");
  }

  private static String matching(String text, String pattern, String expected) {
    if (!text.matches(pattern)) {
      throw new IllegalArgumentException("expected " + expected);
    }
    return text;
  }
}
