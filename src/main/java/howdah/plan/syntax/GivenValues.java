package howdah.plan.syntax;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.error.Messages;
import howdah.mapreduce.row.Type;
import howdah.mapreduce.text.Names;
import howdah.mapreduce.text.Unicode;
import howdah.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The request's values, which a statement names as {@code :since}. Each becomes a literal's node.
 */
final class GivenValues {
  /** A short statement could otherwise name a long value often enough to fill the heap. */
  private static final int MOST_CHARACTERS = 2_000_000;

  private static final int CHARACTERS_PER_NODE = 20;

  private final Clause clause;
  private final JsonNode values;
  private final Map<String, String> namesByKey = new LinkedHashMap<>();
  private long characters;

  GivenValues(Clause clause, JsonNode values) {
    this.clause = clause;
    this.values = values;
    values.forEachEntry((name, value) -> namesByKey.putIfAbsent(Names.key(name), name));
  }

  Node single(Token name) {
    return literal(name, find(name));
  }

  /** Within {@code in (…)}, a list stands for its values. */
  List<Node> list(Token name) {
    JsonNode value = find(name);
    return (value.isArray() ? value.valueStream() : Stream.of(value))
        .map(each -> literal(name, each))
        .toList();
  }

  private JsonNode find(Token name) {
    if (!clause.isStatement()) {
      throw clause.unsupported(
          name.start(), "outside a sql job, a value's name", "Write the value itself.");
    }
    String given = values.has(name.text()) ? name.text() : namesByKey.get(Names.key(name.text()));
    if (given == null) {
      throw clause.refuse(
          name.start(),
          "there is no value "
              + Messages.quote(name.text())
              + (values.isEmpty()
                  ? ". Give it in values."
                  : " in values." + Messages.suggest(name.text(), namesByKey.values())));
    }
    return values.get(given);
  }

  private Node literal(Token name, JsonNode value) {
    // JSON does not tell 2 from 2.0, so neither does the plan.
    String text =
        value.isNumber() ? value.decimalValue().stripTrailingZeros().toString() : value.asText();
    characters += text.length() + CHARACTERS_PER_NODE;
    if (value.isContainerNode()) {
      throw clause.refuse(
          name.start(),
          "this value must be a string, a number, true, false or null. A list of those can stand only in in (…).");
    } else if (!Text.storable(text).equals(text)) {
      throw clause.refuse(
          name.start(),
          "this value may hold neither a NUL character nor half of a surrogate pair.");
    } else if (characters > MOST_CHARACTERS) {
      throw Tokens.overLimit(clause, MOST_CHARACTERS + " characters with its values written out");
    }
    Node.Kind kind =
        value.isNull()
            ? Node.Kind.NULL
            : value.isNumber() ? Node.Kind.GIVEN_NUMBER : Node.Kind.STRING;
    Node leaf = Node.leaf(kind, Unicode.normalize(text), name.start(), name.end());
    return value.isBoolean()
        ? leaf.replacedBy(Node.Kind.CAST, Type.BOOLEAN.name(), List.of(leaf))
        : leaf;
  }
}
