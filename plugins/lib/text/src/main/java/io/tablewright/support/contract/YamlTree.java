package io.tablewright.support.contract;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tablewright.api.TablewrightException;
import java.util.List;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/**
 * YAML or JSON as a tree whose values are all text or null, so that 007 and 1.10 stay as written.
 */
public final class YamlTree {
  private static final int MAX_DEPTH = 64;

  /** Aliases can multiply a small file's nodes beyond any memory. */
  private static final int MAX_NODES = 1_000_000;

  private final String source;
  private int nodes;

  private YamlTree(String source) {
    this.source = source;
  }

  public static JsonNode parse(String source, String text) {
    LoadSettings settings =
        LoadSettings.builder()
            .setLabel(source)
            .setSchema(new CoreSchema())
            .setCodePointLimit(text.length() + 1)
            .setMaxAliasesForCollections(MAX_NODES)
            .build();
    // JSON may be indented with tabs, which YAML forbids. In JSON, no text can hold one.
    String yaml = text.stripLeading().startsWith("{") ? text.replace('\t', ' ') : text;
    try {
      return new Compose(settings)
          .composeString(yaml)
          .map(root -> new YamlTree(source).tree(root, 0))
          .orElse(MissingNode.getInstance());
    } catch (YamlEngineException malformed) {
      throw TablewrightException.invalid(
              source, "it is not valid YAML: " + describe(malformed), "Mend that line")
          .causedBy(malformed);
    } catch (StackOverflowError tooDeep) {
      throw tooLarge(source);
    }
  }

  private static String describe(YamlEngineException fault) {
    if (!(fault instanceof MarkedYamlEngineException)) {
      return String.valueOf(fault.getMessage());
    }
    MarkedYamlEngineException marked = (MarkedYamlEngineException) fault;
    return marked.getProblem().replace("but found another document", "a second document begins")
        + marked.getProblemMark().map(mark -> ", in line " + (mark.getLine() + 1)).orElse("");
  }

  private JsonNode tree(Node node, int depth) {
    if (depth > MAX_DEPTH || ++nodes > MAX_NODES) {
      throw tooLarge(source);
    }
    if (node instanceof MappingNode) {
      return mapping((MappingNode) node, depth);
    }
    if (node instanceof SequenceNode) {
      ArrayNode items = JsonNodeFactory.instance.arrayNode();
      ((SequenceNode) node).getValue().forEach(item -> items.add(tree(item, depth + 1)));
      return items;
    }
    return node.getTag().equals(Tag.NULL)
        ? JsonNodeFactory.instance.nullNode()
        : JsonNodeFactory.instance.textNode(((ScalarNode) node).getValue());
  }

  private JsonNode mapping(MappingNode node, int depth) {
    ObjectNode fields = JsonNodeFactory.instance.objectNode();
    for (NodeTuple entry : node.getValue()) {
      String key = tree(entry.getKeyNode(), depth + 1).asText();
      if (fields.replace(key, tree(entry.getValueNode(), depth + 1)) != null) {
        int line = entry.getKeyNode().getStartMark().map(mark -> mark.getLine() + 1).orElse(0);
        throw TablewrightException.invalid(
            source, "line " + line + " repeats the key " + key, "Remove one of them");
      }
    }
    // YAML's merge key adds the entries of other mappings, where this one lacks them.
    JsonNode merged = fields.path("<<");
    for (JsonNode other : merged.isArray() ? merged : List.of(merged)) {
      other.fieldNames().forEachRemaining(key -> fields.putIfAbsent(key, other.get(key)));
    }
    return fields.without("<<");
  }

  private static TablewrightException tooLarge(String source) {
    return TablewrightException.invalid(
        source,
        "it has more than " + MAX_NODES + " values, or is nested more than " + MAX_DEPTH + " deep",
        "Split it into several files");
  }
}
