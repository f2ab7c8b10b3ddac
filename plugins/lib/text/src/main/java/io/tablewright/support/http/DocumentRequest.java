package io.tablewright.support.http;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.MalformedURLException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Fetches a document over HTTP, patiently but within limits. */
final class DocumentRequest {
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final int MAX_REDIRECTS = 10;
  private final DocumentOptions names;
  private final URI origin;
  private final String shown;
  private final Options options;
  private final Consumer<String> say;

  DocumentRequest(
      DocumentOptions names, String url, String shown, Options options, Consumer<String> say) {
    this.names = names;
    this.shown = shown;
    this.options = options;
    this.say = say;
    this.origin = uri(url);
  }

  /** The body, cut just past the size limit. */
  byte[] send() {
    String remedy =
        "Try again later, or raise --" + names.retries.name() + " or --" + names.timeout.name();
    return HttpRetries.call(shown, options.get(names.retries), remedy, say, this::attempt);
  }

  private byte[] attempt() throws IOException {
    long millis = Math.min(Integer.MAX_VALUE, Math.max(1, options.get(names.timeout).toMillis()));
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    URI uri = origin;
    for (int hop = 0; hop <= MAX_REDIRECTS; hop++) {
      HttpURLConnection connection = connect(uri, (int) millis);
      try {
        int status = connection.getResponseCode();
        String next = connection.getHeaderField("Location");
        if (!REDIRECTS.contains(status) || next == null) {
          requireSuccess(status, connection, uri);
          return body(connection, deadline);
        }
        uri = redirect(uri, next);
      } finally {
        connection.disconnect();
      }
    }
    throw TablewrightException.invalid(shown, "it redirects without end", "Check the URL");
  }

  private HttpURLConnection connect(URI uri, int timeoutMillis) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection();
    connection.setInstanceFollowRedirects(false);
    connection.setConnectTimeout(timeoutMillis);
    connection.setReadTimeout(timeoutMillis);
    connection.setRequestProperty("Accept", "application/json, */*;q=0.5");
    if (isTrusted(uri)) {
      options
          .find(names.token)
          .ifPresent(token -> connection.setRequestProperty("Authorization", "Bearer " + token));
      for (String header : options.get(names.header)) {
        String[] parts = header.split(":", 2);
        connection.setRequestProperty(parts[0], parts[1].strip());
      }
    }
    return connection;
  }

  /** Secrets go only to the host and the port that the user named. */
  private boolean isTrusted(URI uri) {
    return uri.getHost().equalsIgnoreCase(origin.getHost()) && uri.getPort() == origin.getPort();
  }

  private URI redirect(URI from, String location) {
    URI to;
    try {
      to = uri(new URL(from.toURL(), location).toString());
    } catch (MalformedURLException malformed) {
      throw notHttp();
    }
    if (isSecure(from) && !isSecure(to)) {
      throw TablewrightException.invalid(shown, "it redirects from HTTPS to HTTP", "Check the URL");
    }
    return to;
  }

  private static boolean isSecure(URI uri) {
    return uri.getScheme().equalsIgnoreCase("https");
  }

  private URI uri(String text) {
    try {
      URI uri = new URI(text.replace(" ", "%20"));
      if (uri.getHost() == null || !String.valueOf(uri.getScheme()).matches("(?i)https?")) {
        throw notHttp();
      }
      return URI.create(uri.toASCIIString());
    } catch (URISyntaxException malformed) {
      throw notHttp();
    }
  }

  private TablewrightException notHttp() {
    return TablewrightException.invalid(
        shown,
        "it is not a valid HTTP URL, or redirects to something else",
        "Check --" + names.location.name());
  }

  private void requireSuccess(int status, HttpURLConnection connection, URI uri)
      throws IOException {
    String answer = "the server answered HTTP " + status;
    HttpRetries.throwIfBusy(shown, status, connection);
    if (status == HttpURLConnection.HTTP_UNAUTHORIZED
        || status == HttpURLConnection.HTTP_FORBIDDEN) {
      throw TablewrightException.invalid(
          shown,
          answer,
          isTrusted(uri)
              ? "Check --" + names.token.name() + " or --" + names.header.name()
              : "It redirects to "
                  + uri.getHost()
                  + ", which gets no secrets unless --"
                  + names.location.name()
                  + " names it");
    }
    if (status / 100 != 2) {
      throw TablewrightException.invalid(shown, answer, "Check the URL");
    }
  }

  private static byte[] body(HttpURLConnection connection, long deadline) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    byte[] block = new byte[1 << 13];
    InputStream in = connection.getInputStream();
    for (int read = in.read(block);
        read >= 0 && body.size() <= DocumentOptions.MAX_BYTES;
        read = in.read(block)) {
      body.write(block, 0, read);
      if (System.nanoTime() - deadline > 0) {
        throw new SocketTimeoutException("Read timed out");
      }
    }
    return body.toByteArray();
  }
}
