package howdah.sql.binding;

import howdah.format.text.Names;
import howdah.sql.relation.Relation;
import howdah.sql.syntax.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns that can be named at one level of a statement, each with its table's name. */
final class Namespace {
  static final Namespace EMPTY = new Namespace(List.of(), null);

  /**
   * @param table the {@link Names#key} of the name of the column's table
   * @param onlyByTable whether {@code using} merged it, so that its bare name means the merged one
   * @param isSecondName whether another entry stands for the column in a star
   */
  private record Entry(
      @Nullable String table, String key, Item item, boolean onlyByTable, boolean isSecondName) {}

  private final List<Entry> entries;
  private final Set<String> tables = new LinkedHashSet<>();
  private final Map<String, List<Entry>> byKey = new HashMap<>();

  /** The id of a dataset here that was read as text, and so may lack its columns. */
  final @Nullable String textDataset;

  private Namespace(List<Entry> entries, @Nullable String textDataset) {
    this.entries = entries;
    this.textDataset = textDataset;
    entries.stream().map(Entry::table).filter(Objects::nonNull).forEach(tables::add);
  }

  static Namespace of(@Nullable String table, List<Item> columns) {
    String tableKey = table == null ? null : Names.key(table);
    Term.Origin only = columns.size() == 1 ? columns.get(0).term().origin() : null;
    return new Namespace(
        columns.stream()
            .map(item -> new Entry(tableKey, Names.key(item.name()), item, false, false))
            .toList(),
        only != null && only.column().name().equals("line") ? only.dataset() : null);
  }

  /** The same, in which the first column also has this name. */
  Namespace alsoCallingFirst(String name) {
    Entry first = entries.get(0);
    return find(name).isEmpty()
        ? plus(
            new Namespace(
                List.of(new Entry(first.table(), Names.key(name), first.item(), false, true)),
                null))
        : this;
  }

  Namespace plus(Namespace other) {
    return new Namespace(
        Relation.concat(entries, other.entries),
        textDataset == null ? other.textDataset : textDataset);
  }

  /** The names after {@code using}: the merged columns come first, and hide those they merge. */
  Namespace merging(List<Item> merged) {
    Namespace first = of(null, merged);
    List<Entry> rest =
        entries.stream()
            .map(
                each ->
                    first.withKey(each.key()).isEmpty()
                        ? each
                        : new Entry(
                            each.table(), each.key(), each.item(), true, each.isSecondName()))
            .toList();
    return first.plus(new Namespace(rest, textDataset));
  }

  /** The columns with this bare name. More than one means that the name is ambiguous. */
  List<Item> find(String name) {
    return withKey(Names.key(name)).stream()
        .filter(each -> !each.onlyByTable())
        .map(Entry::item)
        .toList();
  }

  /** The columns with this name, whose first part may be a table's name. */
  List<Item> find(Node name) {
    Optional<String> table = tableOf(name);
    if (table.isEmpty()) {
      return find(name.text());
    }
    return withKey(Names.key(name.text().substring(table.get().length() + 1))).stream()
        .filter(each -> Names.key(table.get()).equals(each.table()))
        .map(Entry::item)
        .toList();
  }

  /** The first part of the name or the star, if that is one of these tables. */
  Optional<String> tableOf(Node name) {
    return name.detail() instanceof Node.Prefix prefix
            && tables().contains(Names.key(prefix.table()))
        ? Optional.of(prefix.table())
        : Optional.empty();
  }

  /** The {@link Names#key} of each table's name. */
  Set<String> tables() {
    return Collections.unmodifiableSet(tables);
  }

  /** The tables that have a column of this name. */
  List<String> tablesWith(String name) {
    return withKey(Names.key(name)).stream()
        .map(Entry::table)
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /** What a star stands for. */
  List<Item> columns() {
    return entries.stream()
        .filter(each -> !each.onlyByTable() && !each.isSecondName())
        .map(Entry::item)
        .toList();
  }

  List<Item> columnsOf(String table) {
    String key = Names.key(table);
    return entries.stream()
        .filter(each -> key.equals(each.table()) && !each.isSecondName())
        .map(Entry::item)
        .toList();
  }

  int size() {
    return entries.size();
  }

  private List<Entry> withKey(String key) {
    if (byKey.isEmpty()) {
      entries.forEach(
          each -> byKey.computeIfAbsent(each.key(), first -> new ArrayList<>(1)).add(each));
    }
    return byKey.getOrDefault(key, List.of());
  }
}
