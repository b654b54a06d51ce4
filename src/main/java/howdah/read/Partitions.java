package howdah.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import howdah.engine.vector.Batch;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.format.row.PartitionCells;
import howdah.format.row.Row;
import howdah.format.row.RowFormat;
import howdah.format.text.Names;
import howdah.read.input.FileFormat;
import howdah.read.input.Question;
import howdah.read.input.ReadLimits;
import howdah.read.input.ReadOptions;
import howdah.read.input.ReadingMemory;
import howdah.read.input.SourceFile;
import howdah.storage.Column;
import howdah.storage.PartitionFolders;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns that folders named {@code key=value} give. Their values are read as a small CSV file,
 * so that types are inferred, and can be given, as for any other column.
 */
public final class Partitions {
  private static final int MOST_COLUMNS = 100;

  /** Copies of the folder list in memory: while it is built, as text, as bytes, and as rows. */
  private static final int COPIES = 5;

  /** The name of a first column that is never null, so that no row seems blank or a comment. */
  private static final String FILLER = "/";

  /** The keys' spellings, by {@link Names#key}. */
  private final Map<String, String> names = new LinkedHashMap<>();

  private final Map<String, String> cellsByFolders = new LinkedHashMap<>();
  private final Set<Integer> takenFromFiles = new HashSet<>();
  private final ReadOptions options;
  private List<Column> columns = List.of();

  /** {@code folders} has each file's folders below the given path, joined by slashes. */
  public Partitions(List<String> folders, ReadOptions options, ReadLimits limits)
      throws IOException {
    this.options = options;
    folders.forEach(each -> cellsByFolders.put(each, ""));
    for (String each : cellsByFolders.keySet()) {
      PartitionFolders.pairsIn(each)
          .keySet()
          .forEach(name -> names.putIfAbsent(Names.key(name), name));
    }
    if (names.size() > MOST_COLUMNS) {
      throw HowdahException.overLimit(
          "path", "the folders' names give over the limit of " + MOST_COLUMNS + " columns.");
    } else if (!names.isEmpty()) {
      long characters =
          cellsByFolders.keySet().stream()
              .mapToLong(each -> each.length() + 3L * names.size())
              .sum();
      limits.memory().expect(ReadingMemory.Use.INDEX, COPIES * characters);
      read(limits);
    }
  }

  private void read(ReadLimits limits) throws IOException {
    List<String> header = new ArrayList<>(List.of(FILLER));
    header.addAll(names.values());
    Map<String, Boolean> padded = new HashMap<>();
    StringBuilder csv = new StringBuilder();
    for (String folders : cellsByFolders.keySet()) {
      Map<String, String> values = new HashMap<>();
      PartitionFolders.pairsIn(folders)
          .forEach((name, value) -> values.put(Names.key(name), value));
      csv.append('1');
      for (String key : names.keySet()) {
        String value = values.getOrDefault(key, "");
        if (!value.isEmpty()) {
          padded.merge(key, value.matches("\\d\\d"), Boolean::logicalAnd);
        }
        csv.append(",\"").append(value.replace("\"", "\"\"")).append('"');
      }
      csv.append('\n');
    }
    SourceFile file =
        SourceFile.inMemory("the list of folders", csv.toString().getBytes(UTF_8), UTF_8);
    Cells cells = new Cells();
    List<Column> all =
        Converter.convert(List.of(file), optionsFor(header, padded), limits, cells, null).columns();
    columns = new ArrayList<>(all.subList(1, all.size()));
  }

  /** Months, days and hours are padded with a zero, which would otherwise make them codes. */
  private ReadOptions optionsFor(List<String> header, Map<String, Boolean> padded) {
    List<ReadOptions.GivenType> types = new ArrayList<>();
    padded.forEach(
        (key, twoDigits) -> {
          if (twoDigits
              && forPartitionColumns(options.datePatterns()).stream()
                  .noneMatch(entry -> columnIn(entry).equals(key))) {
            types.add(new ReadOptions.GivenType(key, Type.INTEGER));
          }
        });
    options.types().stream().filter(this::namesPartitionColumn).forEach(types::add);
    return new ReadOptions(
        FileFormat.CSV,
        /* sheet= */ null,
        ',',
        "\"",
        /* escape= */ null,
        /* comment= */ "",
        /* skipRows= */ 0,
        /* skipFooter= */ 0,
        /* header= */ false,
        ReadOptions.Totals.KEEP,
        /* fill= */ false,
        header,
        types,
        forPartitionColumns(options.datePatterns()),
        forPartitionColumns(options.nullValues()),
        options.decimal(),
        options.dateOrder(),
        /* trim= */ true,
        ReadOptions.OnBadRow.FAIL,
        ReadOptions.QuotedEmpty.NULL,
        /* rows= */ null,
        /* forTable= */ false);
  }

  /** The options less those for partition columns. They must have the files' format. */
  public ReadOptions forFiles(ReadOptions all) {
    Predicate<String> others = entry -> !names.containsKey(columnIn(entry));
    return all.with(
        requireNonNull(all.format()),
        all.types().stream().filter(given -> !namesPartitionColumn(given)).toList(),
        all.datePatterns().stream().filter(others).toList(),
        all.nullValues().stream().filter(others).toList());
  }

  private boolean namesPartitionColumn(ReadOptions.GivenType given) {
    return has(given.column());
  }

  private List<String> forPartitionColumns(List<String> entries) {
    return entries.stream().filter(entry -> names.containsKey(columnIn(entry))).toList();
  }

  private static String columnIn(String entry) {
    return entry.contains(":") ? Names.key(entry.split(":", 2)[0]) : "";
  }

  public boolean has(String column) {
    return names.containsKey(Names.key(column));
  }

  /**
   * Notes that {@code file} has its own values for the partition column {@code name}, as no folder
   * above it gives one. Returns the column's position among the partition columns.
   */
  public int takeFromFile(String name, Type type, String file) {
    int position = Names.indexOf(Column.names(columns), name);
    Column column = columns.get(position);
    if (column.type() == Type.NULL || (column.type() == Type.INTEGER && type == Type.DECIMAL)) {
      columns.set(position, Column.of(column.name(), type));
    } else if (column.type() != type
        && column.type() != Type.STRING
        && !(column.type().isNumber() && type.isNumber())) {
      throw Question.of(
              "%s has column %s as %s, but the folders' names have it as %s.",
              Messages.fileName(file), Messages.quote(name), type.noun(), column.type().noun())
          .answer("to read both as that", Remedy.type(column.name(), type))
          .refusal();
    }
    takenFromFiles.add(position);
    return position;
  }

  /** The partition cells of a file in {@code folders}, as a row. Empty if there are none. */
  public String cellsOf(String folders) {
    return requireNonNull(cellsByFolders.get(folders));
  }

  public PartitionCells typedCellsOf(String folders) {
    return new PartitionCells(cellsOf(folders), Column.types(columns));
  }

  /** Appends the partition columns to {@code files}. {@code folders} has one entry per file. */
  public Conversion addTo(Conversion files, List<String> folders) {
    List<Column> all = Stream.concat(files.columns().stream(), columns.stream()).toList();
    List<String> distinct = Names.distinct(Column.names(all));
    long[] nulls = new long[columns.size()];
    Row row = new Row();
    Value cell = new Value();
    for (int file = 0; file < folders.size() && nulls.length > 0; file++) {
      row.parse(cellsOf(folders.get(file)).getBytes(UTF_8), 0);
      for (int i = 0; i < nulls.length; i++) {
        nulls[i] += row.read(i, cell).isNull() ? files.rowCounts().get(file) : 0;
      }
    }
    List<@Nullable Long> nullCounts = new ArrayList<>(files.nullCounts());
    IntStream.range(0, nulls.length)
        .forEach(i -> nullCounts.add(takenFromFiles.contains(i) ? null : nulls[i]));
    return new Conversion(
        IntStream.range(0, all.size()).mapToObj(i -> all.get(i).named(distinct.get(i))).toList(),
        nullCounts,
        files.readings(),
        files.rowCounts(),
        files.rejectedRows(),
        files.shown());
  }

  /** Stores each row in {@link #cellsByFolders}, without its {@link #FILLER} cell. */
  private final class Cells implements Destination {
    private Iterator<Map.Entry<String, String>> next = cellsByFolders.entrySet().iterator();

    @Override
    public void restart() {
      next = cellsByFolders.entrySet().iterator();
    }

    @Override
    public void writeRows(Batch rows) {
      for (int row = 0; row < rows.size; row++) {
        Bytes cells =
            RowFormat.appendRow(
                new Bytes(), rows.columnsBetween(1, rows.width()), row, new Value());
        next.next().setValue(new String(cells.toArray(), UTF_8));
      }
    }

    @Override
    public void writeReject(List<String> cells) {}
  }
}
