package howdah.sql.binding;

import howdah.engine.value.Type;
import howdah.sql.syntax.Node;

/** A typed expression with the node that it came from, which messages quote. */
record Operand(Node node, Term term) {
  Type type() {
    return term.type();
  }

  /** Text in quotes takes the type of what it is compared with. */
  boolean isQuotedText() {
    return node.kind() == Node.Kind.STRING && type() == Type.STRING;
  }
}
