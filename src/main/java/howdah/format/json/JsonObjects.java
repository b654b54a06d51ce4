package howdah.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import howdah.engine.value.Type;
import howdah.engine.vector.RowWriter;
import howdah.format.text.FileText;
import howdah.format.text.Names;
import howdah.format.text.TextFault;
import java.io.IOException;
import java.io.Serializable;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads one object after another into the columns of their keys. */
final class JsonObjects {

  /** A key, under which there may be a value in one object and more keys in another. */
  private static final class Node {
    final List<String> path;
    final String key;
    final boolean isKeptAsText;
    final Map<String, Node> children = new HashMap<>();
    @Nullable JsonColumn column;

    Node(List<String> path, JsonLayout layout) {
      this.path = path;
      key = String.join(".", path);
      isKeptAsText = layout.keptAsText.contains(Names.key(key));
    }
  }

  private final FileText text;
  private final JsonLayout layout;
  private final Node root;
  private final Map<String, JsonColumn> columns = new HashMap<>();

  private final List<JsonColumn> inHand = new ArrayList<>();
  private final LinkedHashMap<String, JsonProfile> profiles = new LinkedHashMap<>();
  private long objects;
  private long keysLength;

  JsonObjects(FileText text, JsonLayout layout) {
    this.text = text;
    this.layout = layout;
    root = new Node(Collections.emptyList(), layout);
    int position = 0;
    for (String key : layout.written.keySet()) {
      columnOf(key, Collections.emptyList()).position = position++;
    }
  }

  /** The keys of the rows so far, in the order in which they were first seen. */
  Serializable profiles() {
    return profiles;
  }

  /** Reads the value that the parser is at. {@link #profileAndWrite} makes it a row. */
  void read(JsonParser parser) throws IOException {
    objects++;
    inHand.clear();
    if (!parser.isExpectedStartObjectToken()) {
      throw new BadJson(BadJson.Kind.NOT_AN_OBJECT, "", parser.getText());
    }
    readFields(parser, root);
  }

  private void readFields(JsonParser parser, Node parent) throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      Node node = parent.children.get(name);
      if (node == null) {
        node = newNode(parent, name);
      }
      if (parser.nextToken() == JsonToken.START_OBJECT && !node.isKeptAsText) {
        readFields(parser, node);
      } else {
        if (node.column == null) {
          node.column = columnOf(node.key, node.path);
        }
        readValue(parser, node.column);
      }
    }
  }

  private Node newNode(Node parent, String name) {
    List<String> path = new ArrayList<>(parent.path);
    path.add(clean(name, name));
    Node node = new Node(path, layout);
    parent.children.put(name, node);
    keysLength += node.key.length() + 1;
    if (keysLength > JsonConverter.LONGEST_KEYS_IN_ALL) {
      throw tooWide();
    }
    return node;
  }

  private JsonColumn columnOf(String key, List<String> path) {
    JsonColumn column = columns.computeIfAbsent(key, any -> new JsonColumn(key, layout));
    if (column.profile.path.isEmpty()) {
      column.profile.path.addAll(path);
    }
    if (columns.size() > text.limits().columns) {
      throw tooWide();
    }
    return column;
  }

  /** Blames the nested object that is likeliest a map, whose keys are data, or else the file. */
  private RuntimeException tooWide() {
    return JsonProfile.likeliestMap(
            columns.values().stream().map(column -> column.profile).collect(Collectors.toList()))
        .<RuntimeException>map(key -> new BadJson(BadJson.Kind.MAP, key, ""))
        .orElseGet(() -> text.refuse(TextFault.Kind.TOO_WIDE, text.line()));
  }

  private void readValue(JsonParser parser, JsonColumn column) throws IOException {
    if (column.seenIn == objects) {
      throw new BadJson(BadJson.Kind.REPEATED_KEY, column.key, "");
    }
    column.seenIn = objects;
    inHand.add(column);
    JsonToken token = parser.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      column.setNull();
    } else if (token.isBoolean()) {
      column.setOther(Type.BOOLEAN, parser.getText());
    } else if (token.isNumeric()) {
      column.setNumber(parser.getText(), token == JsonToken.VALUE_NUMBER_INT);
    } else if (token.isStructStart()) {
      column.setOther(Type.STRING, clean(asText(parser), column.key));
    } else {
      column.setString(clean(parser.getText(), column.key));
    }
  }

  /** The list or object that the parser is at, as JSON text. Numbers keep every digit. */
  private static String asText(JsonParser parser) throws IOException {
    StringWriter list = new StringWriter();
    try (JsonGenerator json = JsonConverter.JSON.createGenerator(list)) {
      for (int depth = 0; ; parser.nextToken()) {
        JsonToken token = parser.currentToken();
        if (token.isNumeric()) {
          json.writeNumber(parser.getText());
        } else {
          json.copyCurrentEvent(parser);
        }
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (depth == 0) {
          break;
        }
      }
    }
    return list.toString();
  }

  private String clean(String string, String key) {
    int at = 0;
    while (at < string.length() && string.charAt(at) > 0 && string.charAt(at) < '\u0300') {
      at++;
    }
    if (at == string.length()) {
      return string;
    } else if (string.indexOf('\0') >= 0 || !UTF_8.newEncoder().canEncode(string)) {
      throw new BadJson(BadJson.Kind.NOT_TEXT, key, "");
    }
    return text.clean(string, text.line());
  }

  /** Profiles the current object, and sets the cells of the current row. */
  void profileAndWrite(int file, RowWriter rows) {
    for (JsonColumn column : inHand) {
      if (!column.isKept) {
        column.isKept = true;
        profiles.put(column.key, column.profile);
      }
      column.addToProfile(file, text.line());
      column.write(rows);
    }
  }
}
