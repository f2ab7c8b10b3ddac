package io.tablewright.notify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** The JSON that each kind of webhook takes, in which a message stays plain text. */
enum MessageForm {
  SLACK,
  TEAMS,
  JSON;

  /** Slack splits a longer text, and Teams refuses a card of over 28 KB. */
  private static final int CHAT_CHARACTERS = 3500;

  private static final int CHAT_LINES = 50;

  static MessageForm of(String host) {
    if (host.matches("(?i)hooks\\.slack(-gov)?\\.com")) {
      return SLACK;
    }
    return host.matches("(?i).*\\.(webhook\\.office|logic\\.azure|api\\.powerplatform)\\.com")
        ? TEAMS
        : JSON;
  }

  JsonNode json(String message) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    switch (this) {
      case SLACK:
        // These three would make a link, or call everyone in the channel.
        String text =
            shortened(message).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        return json.put("text", text).put("mrkdwn", false).put("unfurl_links", false);
      case TEAMS:
        ObjectNode attachment = json.put("type", "message").putArray("attachments").addObject();
        attachment
            .put("contentType", "application/vnd.microsoft.card.adaptive")
            .putNull("contentUrl");
        fillCard(attachment.putObject("content"), shortened(message));
        return json;
      default:
        return json.put("text", message);
    }
  }

  /** A TextBlock would read Markdown, and a TextRun does not. */
  private static void fillCard(ObjectNode card, String message) {
    card.put("$schema", "http://adaptivecards.io/schemas/adaptive-card.json")
        .put("type", "AdaptiveCard")
        .put("version", "1.2");
    ArrayNode body = card.putArray("body");
    message
        .lines()
        .filter(line -> !line.isBlank())
        .forEach(
            line ->
                body.addObject()
                    .put("type", "RichTextBlock")
                    .put("spacing", "none")
                    .putArray("inlines")
                    .addObject()
                    .put("type", "TextRun")
                    .put("text", line));
  }

  private static String shortened(String message) {
    List<String> lines = List.of(message.split("\n", CHAT_LINES + 1));
    String start = String.join("\n", lines.subList(0, Math.min(CHAT_LINES, lines.size())));
    int[] kept = start.codePoints().limit(CHAT_CHARACTERS).toArray();
    String text = new String(kept, 0, kept.length);
    return text.length() < message.length() ? text + " ..." : text;
  }
}
