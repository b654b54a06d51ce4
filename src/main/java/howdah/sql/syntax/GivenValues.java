package howdah.sql.syntax;

import com.fasterxml.jackson.databind.JsonNode;
import howdah.engine.spelling.Unicode;
import howdah.engine.value.Type;
import howdah.error.Messages;
import howdah.format.text.Names;
import howdah.text.Text;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The request's values, which a statement names as in {@code :since}. Each becomes a literal. */
public final class GivenValues {
  /** A short statement could otherwise name a long value often enough to fill the heap. */
  private static final int MOST_CHARACTERS = 2_000_000;

  private static final int CHARACTERS_PER_NODE = 20;
  private static final int LONGEST_PLAIN = 150;

  private final Clause clause;
  private final JsonNode values;
  private final Map<String, Type> types;
  private final Map<String, String> namesByKey = new LinkedHashMap<>();
  private long characters;

  /**
   * A value that is named in {@code types} must be in that type's spelling, or be a list of such
   * values.
   */
  public GivenValues(Clause clause, JsonNode values, Map<String, Type> types) {
    this.types = types;
    this.clause = clause;
    this.values = values;
    values.forEachEntry((name, value) -> namesByKey.putIfAbsent(Names.key(name), name));
  }

  Node single(Token name) {
    String given = find(name);
    return literal(name, values.get(given), types.get(given));
  }

  /** Before {@code is null} a list may stand too, so that a filter by it can be optional. */
  Node tested(Token name) {
    return values.get(find(name)).isArray()
        ? Node.leaf(Node.Kind.STRING, "", name.start(), name.end())
        : single(name);
  }

  /** Within {@code in (…)}, a list stands for its values. */
  List<Node> list(Token name) {
    String given = find(name);
    JsonNode value = values.get(given);
    return value.isArray()
        ? value.valueStream().map(each -> literal(name, each, types.get(given))).toList()
        : List.of(single(name));
  }

  /** The key in {@code values} that the token names, which may differ from it in case. */
  private String find(Token name) {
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
                  ? ". Give it among the job's values, or a saved query's parameters."
                  : "." + Messages.suggest(name.text(), namesByKey.values())));
    }
    return given;
  }

  private Node literal(Token name, JsonNode value, @Nullable Type declared) {
    String text = value.isNumber() ? spell(value.decimalValue()) : value.asText();
    check(name, value, text);
    Type type = value.isBoolean() ? Type.BOOLEAN : declared;
    if (value.isNumber() || (type != null && type.isNumber() && !value.isNull())) {
      String point = type == Type.DECIMAL && !text.contains(".") ? "." : "";
      return Node.leaf(Node.Kind.GIVEN_NUMBER, text + point, name.start(), name.end());
    }
    Node leaf =
        Node.leaf(
            value.isNull() ? Node.Kind.NULL : Node.Kind.STRING,
            Unicode.normalize(text),
            name.start(),
            name.end());
    // A string stays text in quotes, which may be a pattern or be read as a date.
    return type == null || (type == Type.STRING && !value.isNull())
        ? leaf
        : leaf.replacedBy(Node.Kind.CAST, type.name(), List.of(leaf));
  }

  /** Spells 2.0 as 2, since JSON does not tell them apart. A huge exponent is not written out. */
  private static String spell(BigDecimal number) {
    BigDecimal plain = number.stripTrailingZeros();
    return Math.abs((long) plain.scale()) > LONGEST_PLAIN
        ? plain.toString()
        : plain.toPlainString();
  }

  private void check(Token name, JsonNode value, String text) {
    characters += text.length() + CHARACTERS_PER_NODE;
    if (value.isContainerNode()) {
      throw clause.refuse(
          name.start(),
          "this value must be a string, a number, true, false or null. A list of those can stand only in in (…), or before is null.");
    } else if (!Text.storable(text).equals(text)) {
      throw clause.refuse(
          name.start(),
          "this value may hold neither a NUL character nor half of a surrogate pair.");
    } else if (characters > MOST_CHARACTERS) {
      throw Tokens.overLimit(clause, MOST_CHARACTERS + " characters with its values written out");
    }
  }
}
