package howdah.dataset.read;

import howdah.mapreduce.row.Bytes;
import howdah.mapreduce.row.RowFormat;
import howdah.mapreduce.row.Type;
import howdah.mapreduce.row.Value;
import howdah.table.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One reading of the files: it profiles every row and, given a layout, writes it. */
final class CsvScan {
  private final ReadOptions options;
  private final ReadLimits limits;
  private final @Nullable Layout layout;
  private final @Nullable Destination destination;
  private final Cell cell;
  private final Bytes row = new Bytes();
  private final List<Reading> readings = new ArrayList<>();

  /** For each column of the table: whether a number in it is written with a fraction. */
  private final boolean[] hasFraction;

  /** For each column of the table: whether a number in it is not whole. */
  private final boolean[] notWhole;

  private final long[] nullCounts;
  private long rowCount;
  private long rejectedRows;

  CsvScan(
      ReadOptions options,
      ReadLimits limits,
      @Nullable Layout layout,
      @Nullable Destination destination) {
    this.options = options;
    this.limits = limits;
    this.layout = layout;
    this.destination = destination;
    cell = new Cell(options);
    hasFraction = new boolean[layout == null ? 0 : layout.columns().size()];
    nullCounts = new long[hasFraction.length];
    notWhole = new boolean[hasFraction.length];
  }

  void read(List<CsvFile> files, long rowsOfEach) throws IOException {
    long unpacked = 0;
    for (CsvFile file : files) {
      List<Layout.Slot> slots = layout == null ? List.of() : layout.files().get(readings.size());
      try (FileText text = FileText.open(file.source, limits, unpacked)) {
        text.skipLines(file.shape.skipRows());
        Records records =
            new Records(
                file.source,
                text,
                file.shape.skipRows(),
                file.shape.delimiter(),
                options.trim(),
                limits);
        readRows(file, records, slots.toArray(Layout.Slot[]::new), rowsOfEach);
        readings.add(file.reading(text));
        unpacked = text.unpackedSoFar();
      }
    }
  }

  private void readRows(CsvFile file, Records record, Layout.Slot[] slots, long most)
      throws IOException {
    Profile[] profiles = file.startProfiles().toArray(Profile[]::new);
    BadRows check = new BadRows(file, cell);
    // A dropped column is profiled too, in case it has values after all.
    Set<Integer> written = Stream.of(slots).map(Layout.Slot::position).collect(Collectors.toSet());
    int[] unwritten =
        IntStream.range(0, profiles.length).filter(i -> !written.contains(i)).toArray();
    if (file.shape.header()) {
      record.advance();
    }
    for (long seen = 0; seen < most && record.advance(); seen++) {
      if (record.isBlank()) {
        continue;
      }
      String fault = check.faultOf(record);
      if (fault != null) {
        reject(file, record, fault);
        continue;
      }
      for (int position : unwritten) {
        cell.read(record.chars(), record.start(position), record.end(position));
        profiles[position].add(cell, record);
      }
      row.clear();
      for (int column = 0; column < slots.length; column++) {
        int position = slots[column].position();
        if (position < profiles.length) {
          cell.read(record.chars(), record.start(position), record.end(position));
          profiles[position].add(cell, record);
          append(column, slots[column], record);
        } else {
          RowFormat.appendNull(row);
        }
      }
      if (destination != null && slots.length > 0) {
        destination.writeRow(RowFormat.endRow(row));
        rowCount++;
      }
    }
  }

  /** A cell that does not fit the layout comes out null; its profile then changes the layout. */
  private void append(int column, Layout.Slot slot, Records record) {
    Cell.Kind kind = cell.kind();
    if (slot.kind() == Cell.Kind.TEXT && kind != Cell.Kind.EMPTY) {
      RowFormat.appendCell(
          row, record.chars(), record.start(slot.position()), record.end(slot.position()));
    } else if (kind != slot.kind()
        || !cell.allows(slot.way())
        || (kind == Cell.Kind.NUMBER && cell.isNullValue(slot.way()))) {
      RowFormat.appendNull(row);
      nullCounts[column]++;
    } else {
      row.append(cell.spelling(slot.way())).append('\t');
      if (kind == Cell.Kind.NUMBER) {
        NumberText number = cell.number(slot.way());
        hasFraction[column] |= number.writtenWithFraction || !number.whole;
        notWhole[column] |= !number.whole;
      }
    }
  }

  private void reject(CsvFile file, Records record, String fault) throws IOException {
    if (options.onBadRow() == ReadOptions.OnBadRow.FAIL) {
      String title =
          file.shape.doubtfulStart()
              ? " If the table starts after line " + (file.shape.skipRows() + 1) + ", set skipRows."
              : "";
      throw file.source.unreadable(
          record.line(), fault + title + " To leave such rows out, set onBadRow=skip.");
    }
    if (destination != null) {
      Value text = new Value();
      RowFormat.appendCell(row.clear(), text.setText(file.source.name()));
      RowFormat.appendCell(row, text.setNumber(record.line()));
      RowFormat.appendCell(row, text.setText(fault));
      destination.writeReject(RowFormat.endRow(row));
      rejectedRows++;
    }
  }

  /** Whether a column given as integer was written with a fraction, from a cell such as 2.125. */
  boolean brokeAnInteger(Layout confirmed) {
    return IntStream.range(0, notWhole.length)
        .anyMatch(
            i ->
                notWhole[i]
                    && confirmed.columns().get(i).given().equals(Optional.of(Type.INTEGER)));
  }

  /** The outcome, once the profiles have confirmed the layout that this scan wrote by. */
  Conversion result(Layout confirmed) {
    List<Column> columns = new ArrayList<>();
    for (Layout.Entry column : confirmed.columns()) {
      int index = columns.size();
      Type found =
          switch (column.verdict().kind()) {
            case NUMBER -> hasFraction[index] ? Type.DECIMAL : Type.INTEGER;
            case DATE -> Type.DATE;
            case EMPTY -> Type.NULL;
            default -> Type.STRING;
          };
      columns.add(
          new Column(
              column.name(),
              column.given().orElse(found),
              null,
              column.verdict().doubt(),
              false,
              List.of()));
    }
    return new Conversion(
        columns, LongStream.of(nullCounts).boxed().toList(), readings, rowCount, rejectedRows);
  }
}
