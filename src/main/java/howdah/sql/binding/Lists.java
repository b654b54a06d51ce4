package howdah.sql.binding;

import howdah.engine.expression.Expression;
import howdah.engine.expression.ScalarFunctions;
import howdah.engine.value.Type;
import howdah.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;

/** Follows the type of a list's elements, so that {@code unnest} gives back what was put in. */
final class Lists {
  private Lists() {}

  /** The call, with the type of its elements if it makes a list. */
  static Term withElementType(Term call, List<Operand> arguments) {
    Expression list = call.expression();
    return switch (list.literal()) {
      case "string_to_array", "regexp_split_to_array" -> Term.list(list, Type.STRING);
      case "array_cat" -> Term.anyOf(list, arguments);
      case "array" ->
          Term.list(
              list,
              list.arguments().isEmpty()
                  ? Type.NULL
                  : Expression.call("coalesce", list.arguments().toArray(Expression[]::new))
                      .type());
      default -> call;
    };
  }

  /** As in PostgreSQL, {@code ||} joins a list with another, or with an element. */
  static Term concatenation(Typing typing, Node node, List<Operand> pieces) {
    return pieces.stream()
        .reduce(
            (left, right) ->
                new Operand(
                    node,
                    isList(left) || isList(right)
                        ? typing.call(
                            node,
                            ScalarFunctions.of("array_cat", 2),
                            List.of(asList(typing, left), asList(typing, right)))
                        : typing.call(node, ScalarFunctions.of("||", 2), List.of(left, right))))
        .orElseThrow()
        .term();
  }

  /** A value that is looked for among times becomes a time, as it would beside one of them. */
  static Operand asElement(Typing typing, Operand list, Operand value) {
    Type element = list.term().element();
    if (element == null || !Literals.isWrittenInQuotes(element)) {
      return value;
    }
    List<Operand> both =
        new ArrayList<>(
            List.of(new Operand(list.node(), Term.of(Expression.literal(null, element))), value));
    typing.unify(both, List.of(0, 1));
    return both.get(1);
  }

  static boolean isList(Operand operand) {
    return operand.term().element() != null;
  }

  private static Operand asList(Typing typing, Operand piece) {
    return isList(piece) || piece.node().kind() == Node.Kind.NULL
        ? piece
        : new Operand(
            piece.node(),
            typing.call(piece.node(), ScalarFunctions.of("array", 1), List.of(piece)));
  }
}
