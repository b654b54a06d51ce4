package howdah.dataset.read;

import howdah.mapreduce.row.Type;
import howdah.table.Names;
import howdah.web.HowdahException;
import howdah.web.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The table that the files make, as far as their profiles show: its columns, and for each file
 * where to find each column and how to read it.
 *
 * @param refusal what is wrong if the profiles are complete; more rows may yet remove it
 */
record Layout(
    List<Layout.Entry> columns, List<List<Layout.Slot>> files, @Nullable HowdahException refusal) {
  record Entry(String name, Optional<Type> given, Verdict verdict) {}

  /** A position past the file's last column stands for a column that it lacks. */
  record Slot(int position, Cell.Kind kind, Way way) {}

  static Layout of(List<CsvFile> files, ReadOptions options) {
    List<Map<String, Integer>> positions = files.stream().map(Layout::positionsByName).toList();
    List<Optional<Way>> numberWays =
        files.stream().map(file -> file.way(Cell.Kind.NUMBER)).toList();
    List<Optional<Way>> dateWays = files.stream().map(file -> file.way(Cell.Kind.DATE)).toList();
    List<HowdahException> refusals = new ArrayList<>();
    List<Entry> columns = new ArrayList<>();
    List<List<Slot>> slots =
        Stream.<List<Slot>>generate(ArrayList::new).limit(files.size()).toList();
    for (String name : namesKept(files, positions)) {
      List<Integer> places = new ArrayList<>();
      List<Verdict.Part> parts = new ArrayList<>();
      for (int i = 0; i < files.size(); i++) {
        CsvFile file = files.get(i);
        int position = positions.get(i).getOrDefault(Names.key(name), file.names.size());
        boolean present = position < file.names.size();
        if (!present && refusals.isEmpty()) {
          refusals.add(differingColumns(files, file, name));
        }
        places.add(position);
        parts.add(
            new Verdict.Part(
                present ? file.profile(position) : new Profile(file.source, position),
                numberWays.get(i),
                dateWays.get(i)));
      }
      Entry column =
          new Entry(name, options.typeOf(name), Verdict.of(name, options.typeOf(name), parts));
      columns.add(column);
      if (column.given.isPresent() && column.verdict.doubt() != null) {
        refusals.add(
            HowdahException.unreadable(
                "Column "
                    + Words.quote(name)
                    + " cannot have the type given: "
                    + column.verdict.doubt()));
      }
      // A column that is empty so far is written as text, which it may yet turn out to be.
      Cell.Kind kind =
          column.verdict.kind() == Cell.Kind.EMPTY ? Cell.Kind.TEXT : column.verdict.kind();
      for (int i = 0; i < files.size(); i++) {
        slots.get(i).add(new Slot(places.get(i), kind, column.verdict.ways().get(i)));
      }
    }
    if (columns.isEmpty()) {
      refusals.add(
          files.get(0).source.unreadable("is empty: it has no column with a name or a value."));
    }
    return new Layout(columns, slots, refusals.isEmpty() ? null : refusals.get(0));
  }

  private static Map<String, Integer> positionsByName(CsvFile file) {
    return IntStream.range(0, file.names.size())
        .boxed()
        .collect(Collectors.toMap(i -> Names.key(file.names.get(i)), i -> i));
  }

  /** In the first file's order, and spelled as there. */
  private static List<String> namesKept(List<CsvFile> files, List<Map<String, Integer>> positions) {
    Map<String, String> names = new LinkedHashMap<>();
    files.forEach(file -> file.names.forEach(name -> names.putIfAbsent(Names.key(name), name)));
    names
        .keySet()
        .removeIf(
            key ->
                IntStream.range(0, files.size())
                    .allMatch(
                        i ->
                            !positions.get(i).containsKey(key)
                                || files.get(i).isDropped(positions.get(i).getOrDefault(key, 0))));
    return List.copyOf(names.values());
  }

  private static HowdahException differingColumns(
      List<CsvFile> files, CsvFile lacking, String name) {
    CsvFile having =
        files.stream()
            .filter(file -> Names.indexOf(file.names, name) >= 0)
            .findFirst()
            .orElseThrow();
    return lacking.source.unreadable(
        "lacks the column %s, which %s has; its columns are: %s. The files of a dataset need the same columns, in any order. If a header was misjudged, set header or column."
            .formatted(
                Words.quote(name), Words.shorten(having.source.name()), Words.list(lacking.names)));
  }
}
