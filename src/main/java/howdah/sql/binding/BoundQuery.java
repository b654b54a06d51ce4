package howdah.sql.binding;

import howdah.sql.relation.Relation;
import howdah.sql.syntax.Node;
import java.util.List;
import java.util.stream.IntStream;

/** A query with names and types resolved. {@code nodes} has each column's syntax, for messages. */
record BoundQuery(Selection selection, List<Node> nodes) {
  Relation relation() {
    return selection.relation();
  }

  List<Item> columns() {
    return selection.columns();
  }

  List<Operand> operands() {
    return IntStream.range(0, nodes.size())
        .mapToObj(i -> new Operand(nodes.get(i), columns().get(i).term()))
        .toList();
  }
}
