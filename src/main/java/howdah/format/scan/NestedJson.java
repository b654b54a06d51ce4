package howdah.format.scan;

import static howdah.engine.expression.ListWriter.quoted;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import howdah.format.columnar.FieldKind;
import howdah.format.columnar.ForeignValues;
import howdah.format.columnar.SchemaField;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Gives the structs within a list or a map the fields that the table declares, where a file has
 * them renamed, reordered, added or dropped.
 */
final class NestedJson {
  private static final JsonFactory JSON = new JsonFactory();

  final boolean changesNothing;

  private final SchemaField declared;
  private final String storedName;
  private final boolean isWidenedFloat;
  private final ForeignValues foreign = new ForeignValues();

  /** For each declared child, how it is read. Null for one that the file lacks. */
  private final List<@Nullable NestedJson> children = new ArrayList<>();

  /** It throws if anything within {@code stored} is of another kind than is declared. */
  NestedJson(SchemaField declared, SchemaField stored, FieldMatching matching, String column) {
    isWidenedFloat = FieldMatching.isWidenedFloat(stored.kind, declared.kind);
    if (!isWidenedFloat && !FieldMatching.isHeldAs(stored.kind, declared.kind)) {
      throw matching.misfit(declared, stored, column);
    }
    this.declared = declared;
    storedName = stored.name;
    boolean same = !isWidenedFloat && declared.children.size() == stored.children.size();
    List<@Nullable SchemaField> found = matching.childrenOf(declared, stored);
    for (int i = 0; i < found.size(); i++) {
      SchemaField own = declared.children.get(i);
      SchemaField inFile = found.get(i);
      NestedJson child = inFile == null ? null : new NestedJson(own, inFile, matching, column);
      children.add(child);
      same =
          same
              && child != null
              && child.changesNothing
              && (declared.kind != FieldKind.STRUCT
                  || (child.storedName.equals(own.name)
                      && stored.children.get(i).name.equals(own.name)));
      if (declared.kind == FieldKind.MAP && i == 0 && child != null && !child.changesNothing) {
        throw matching.misfit(own, requireNonNull(inFile), column);
      }
    }
    changesNothing = same;
  }

  String reshape(String json) {
    try (JsonParser parser = JSON.createParser(json)) {
      parser.nextToken();
      return read(parser);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String read(JsonParser in) throws IOException {
    if (isWidenedFloat && in.currentToken().isNumeric()) {
      return FieldMatching.widen(in.getText(), foreign).text();
    } else if (in.currentToken().isScalarValue()) {
      return in.currentToken() == JsonToken.VALUE_STRING ? quoted(in.getText()) : in.getText();
    }
    if (declared.kind == FieldKind.STRUCT) {
      return readStruct(in);
    }
    boolean isList = declared.kind == FieldKind.LIST;
    StringJoiner items = new StringJoiner(",", isList ? "[" : "{", isList ? "]" : "}");
    NestedJson item = children.get(children.size() - 1);
    while (!in.nextToken().isStructEnd()) {
      String key = isList ? "" : quoted(in.currentName()) + ":";
      if (!isList) {
        in.nextToken();
      }
      items.add(key + (item == null ? "null" : item.read(in)));
    }
    return items.toString();
  }

  private String readStruct(JsonParser in) throws IOException {
    Map<String, String> values = new HashMap<>();
    while (!in.nextToken().isStructEnd()) {
      String name = in.currentName();
      in.nextToken();
      NestedJson field =
          children.stream()
              .filter(child -> child != null && child.storedName.equals(name))
              .findFirst()
              .orElse(null);
      if (field == null) {
        in.skipChildren();
      } else {
        values.put(field.declared.name, field.read(in));
      }
    }
    return declared.children.stream()
        .map(field -> quoted(field.name) + ":" + values.getOrDefault(field.name, "null"))
        .collect(joining(",", "{", "}"));
  }
}
