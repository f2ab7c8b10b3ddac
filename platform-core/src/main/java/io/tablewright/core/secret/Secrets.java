package io.tablewright.core.secret;

import io.tablewright.api.TablewrightException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Resolves {@code ${env:NAME}} and {@code ${file:PATH}}, and masks what it has resolved. */
public final class Secrets {
  private static final String MASK = "***";
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{(env|file):([^}]+)}");

  /** Credentials that were written into a URL, where no reference marks them. */
  private static final Pattern IN_URL =
      Pattern.compile(
          "(?i)(?<=[;?&](?:password|pwd|secret|token|sig|key|api_key|access_token)=)"
              + "(?:\\{[^}]*}|[^;&\\s]+)"
              + "|(?<=://[^/:@\\s]{1,64}:)[^/@\\s]+(?=@)");

  private final Map<String, String> environment;
  private final Path workingFolder;

  /** Longest first, so that a secret that holds another is masked whole. */
  private final Set<String> known =
      new java.util.concurrent.ConcurrentSkipListSet<>(
          Comparator.comparingInt(String::length).reversed().thenComparing(text -> text));

  public Secrets(Map<String, String> environment, Path workingFolder) {
    this.environment = environment;
    this.workingFolder = workingFolder;
  }

  /** {@code text} with its references replaced by their values, which become secrets. */
  public String resolve(String text) {
    String resolved =
        REFERENCE
            .matcher(text)
            .replaceAll(
                found -> Matcher.quoteReplacement(keep(read(found.group(1), found.group(2)))));
    IN_URL.matcher(resolved).results().forEach(found -> keep(found.group()));
    return resolved;
  }

  /** Like {@link #resolve}, for a value that is a secret as a whole. */
  public String reveal(String text) {
    return keep(resolve(text));
  }

  public boolean holdsSecret(String text) {
    return known.stream().anyMatch(text::contains);
  }

  public String redact(String text) {
    String masked = text;
    for (String secret : known) {
      masked = masked.replace(secret, MASK);
    }
    return IN_URL.matcher(masked).replaceAll(MASK);
  }

  private String keep(String secret) {
    // Line by line, as logs are masked; a key file has several.
    secret.lines().filter(line -> !line.isBlank()).forEach(known::add);
    return secret;
  }

  private String read(String source, String name) {
    String reference = "${" + source + ":" + name + "}";
    if (source.equals("env")) {
      String value = environment.get(name);
      if (value == null) {
        throw TablewrightException.invalid(reference, "the variable is not set", "Export " + name);
      }
      return value;
    }
    try {
      return Files.readString(workingFolder.resolve(name)).replaceFirst("\\R\\z", "");
    } catch (IOException unreadable) {
      throw TablewrightException.invalid(
              reference, "the file cannot be read", "Check its path and permissions")
          .causedBy(unreadable);
    }
  }
}
