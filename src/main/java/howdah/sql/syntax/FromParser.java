package howdah.sql.syntax;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Parses what follows {@code from}. */
record FromParser(Tokens tokens, QueryParser queries, Supplier<Node> expression) {
  From tables() {
    From all = joined();
    while (tokens.at(",")) {
      int position = tokens.take().start();
      all = new From.Join(From.Kind.INNER, all, joined(), null, List.of(), false, position);
    }
    return all;
  }

  private From joined() {
    From left = table();
    while (true) {
      int position = tokens.peek().start();
      if (tokens.accept("lateral", "view")) {
        left = lateralView(left, position);
        continue;
      }
      boolean cross = tokens.accept("cross");
      boolean natural = !cross && tokens.accept("natural");
      From.Kind kind = cross ? From.Kind.INNER : joinKind();
      if (tokens.peek().start() == position && !tokens.at("join")) {
        return left;
      }
      tokens.expect("join");
      From right = table();
      boolean conditional = !cross && !natural;
      List<Token> using =
          conditional && tokens.accept("using") ? tokens.inBrackets(queries::names) : List.of();
      Node on = conditional && using.isEmpty() ? queries.after("on") : null;
      if (conditional && using.isEmpty() && on == null) {
        throw tokens.expected("on or using");
      }
      left = new From.Join(kind, left, right, on, using, natural, position);
    }
  }

  /** Hive's way to join a table with the rows that a function makes of each of its own. */
  private From lateralView(From left, int position) {
    From.Kind kind = tokens.accept("outer") ? From.Kind.LEFT : From.Kind.INNER;
    if (!tokens.peek(1).is("(")) {
      throw tokens.expected("explode(list)");
    }
    Node call = call();
    Token name = tokens.at("as") ? tokens.peek() : tokens.name();
    List<Token> columns =
        List.of(
            tokens.accept("as")
                ? queries.recordAlias(tokens.name())
                : new Token(Token.Kind.WORD, "col", name.start(), name.end()));
    // A view without a name takes its column's, which no other table is likely to have.
    Query.Alias alias = new Query.Alias(name.is("as") ? columns.get(0) : name, columns);
    return new From.Join(
        kind, left, new From.Call(call, false, alias), null, List.of(), false, position);
  }

  private Node call() {
    queries.countPart();
    Token name = tokens.peek();
    Node call = expression.get();
    if (!call.isCall() || !name.is(call.text())) {
      throw tokens.clause.refuse(
          name.start(), "a table's name, a query in brackets or one call should come here.");
    }
    return call;
  }

  private From.Kind joinKind() {
    for (From.Kind kind : List.of(From.Kind.SEMI, From.Kind.ANTI)) {
      if (tokens.at(kind.name(), "join") || tokens.at("left", kind.name(), "join")) {
        tokens.accept("left");
        tokens.take();
        return kind;
      }
    }
    refuseOtherKindsOfJoin();
    for (From.Kind kind :
        List.of(From.Kind.INNER, From.Kind.LEFT, From.Kind.RIGHT, From.Kind.FULL)) {
      if (tokens.accept(kind.name(), "outer") || tokens.accept(kind.name())) {
        refuseOtherKindsOfJoin();
        return kind;
      }
    }
    return From.Kind.INNER;
  }

  /** Refuses "asof join" and the like. PostgreSQL would read an alias and an inner join. */
  private void refuseOtherKindsOfJoin() {
    if (Stream.of("join", "left", "right", "inner", "full").anyMatch(tokens.peek(1)::is)) {
      Unsupported.checkJoin(tokens.clause, tokens.peek());
    }
  }

  private From table() {
    boolean lateral =
        (tokens.peek(1).is("(") || tokens.peek(2).is("(")) && tokens.accept("lateral");
    if (queries.atSubquery()) {
      return new From.Derived(queries.subquery(), alias().orElse(null), lateral);
    } else if (tokens.at("(")) {
      From join = tokens.inBrackets(this::joined);
      int after = tokens.peek().start();
      if (aliasName().isPresent()) {
        throw tokens.clause.unsupported(
            after, "a name for a join", "Write (select * from …) around it.");
      }
      return join;
    } else if (!tokens.peek().isName() && tokens.peek().kind() != Token.Kind.VALUE) {
      throw tokens.expected("a table's name, or a query in brackets,");
    } else if (tokens.peek(1).is("(")) {
      return new From.Call(call(), tokens.accept("with", "ordinality"), alias().orElse(null));
    }
    queries.countPart();
    Token first = tokens.take();
    Token last = first.isName() && tokens.accept(".") ? tokens.name() : first;
    if (tokens.at("(") || tokens.at(".")) {
      throw tokens.clause.unsupported(
          first.start(),
          tokens.at("(") ? "a function in a schema" : "a name with two dots",
          "Name one of your tables, or one of the request's.");
    }
    Token name =
        last.equals(first)
            ? first
            : new Token(
                Token.Kind.QUOTED_NAME,
                first.text() + "." + last.text(),
                first.start(),
                last.end());
    queries.mentions.addTable(name);
    return new From.Table(name, alias().orElse(new Query.Alias(last, List.of())));
  }

  private Optional<Query.Alias> alias() {
    return aliasName().map(name -> new Query.Alias(name, queries.columnNames()));
  }

  /** The words that start a join, or another operation on the table, are no name for it. */
  private Optional<Token> aliasName() {
    if (tokens.at("semi", "join") || tokens.at("anti", "join") || tokens.at("lateral", "view")) {
      return Optional.empty();
    }
    refuseOtherKindsOfJoin();
    if (tokens.at("pivot", "(") || tokens.at("unpivot", "(")) {
      Unsupported.checkSyntax(tokens.clause, tokens.peek());
    }
    return queries.aliasName();
  }
}
