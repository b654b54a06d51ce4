package howdah.sql.syntax;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Parses what follows {@code group by}, and writes rollups and cubes out as sets of keys. */
final class GroupByParser {
  /** As in PostgreSQL, which allows a cube of twelve keys. */
  private static final int MOST_SETS = 4096;

  private final Tokens tokens;
  private final Supplier<Node> expression;
  private final List<Node> keys = new ArrayList<>();

  GroupByParser(Tokens tokens, Supplier<Node> expression) {
    this.tokens = tokens;
    this.expression = expression;
  }

  Query.GroupBy parse() {
    List<List<BitSet>> items = new ArrayList<>();
    long combinations = 1;
    do {
      items.add(item());
      combinations *= items.get(items.size() - 1).size();
      checkCount(combinations);
    } while (tokens.accept(","));
    boolean plain = items.stream().allMatch(item -> item.size() == 1);
    List<BitSet> units = items.stream().map(item -> item.get(0)).toList();
    return new Query.GroupBy(
        keys,
        plain && tokens.accept("with", "rollup")
            ? rollup(units)
            : plain && tokens.accept("with", "cube") ? cube(units) : product(items));
  }

  private List<BitSet> item() {
    if (tokens.at("rollup", "(") || tokens.at("cube", "(")) {
      boolean isRollup = tokens.take().is("rollup");
      List<BitSet> units = tokens.inBrackets(() -> tokens.separatedBy(",", this::unit));
      return isRollup ? rollup(units) : cube(units);
    } else if (tokens.accept("grouping", "sets")) {
      List<BitSet> sets = new ArrayList<>();
      tokens.inBrackets(
          () ->
              tokens.separatedBy(
                  ",",
                  () -> {
                    sets.addAll(item());
                    checkCount(sets.size());
                    return sets;
                  }));
      return sets;
    }
    return List.of(unit());
  }

  /** One key, or any number in brackets, which come and go together. */
  private BitSet unit() {
    int first = keys.size();
    if (!tokens.accept("(", ")")) {
      Node key = expression.get();
      keys.addAll(key.kind() == Node.Kind.ROW ? key.children() : List.of(key));
    }
    BitSet positions = new BitSet();
    positions.set(first, keys.size());
    return positions;
  }

  private List<BitSet> rollup(List<BitSet> units) {
    checkCount(units.size() + 1L);
    List<BitSet> sets = new ArrayList<>(List.of(new BitSet()));
    units.forEach(unit -> sets.add(0, union(sets.get(0), unit)));
    return sets;
  }

  private List<BitSet> cube(List<BitSet> units) {
    return product(units.stream().map(unit -> List.of(unit, new BitSet())).toList());
  }

  /** Every way to take one set from each item. */
  private List<BitSet> product(List<List<BitSet>> items) {
    List<BitSet> sets = List.of(new BitSet());
    // Items with one set come first, so that each is added to one set and not to thousands.
    for (List<BitSet> item :
        items.stream().sorted(Comparator.comparing(each -> each.size() > 1)).toList()) {
      checkCount((long) sets.size() * item.size());
      sets = sets.stream().flatMap(set -> item.stream().map(more -> union(set, more))).toList();
    }
    return sets;
  }

  private static BitSet union(BitSet first, BitSet second) {
    BitSet both = (BitSet) first.clone();
    both.or(second);
    return both;
  }

  /** The second limit bounds the sets' memory, which a long list of keys would multiply. */
  private void checkCount(long sets) {
    if (sets > MOST_SETS || (sets > 1 && keys.size() > MOST_SETS)) {
      throw Tokens.overLimit(tokens.clause, MOST_SETS + " grouping sets, or keys in them");
    }
  }
}
