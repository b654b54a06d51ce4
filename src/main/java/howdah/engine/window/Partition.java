package howdah.engine.window;

import howdah.engine.row.Row;
import howdah.engine.shuffle.RecordList;
import howdah.engine.shuffle.Scratch;
import howdah.engine.value.Bytes;
import java.io.IOException;

/** The rows of the current partition that have arrived, from the first that is still needed. */
final class Partition {
  private final RecordList records;
  private final Bytes record = new Bytes();
  private long peerGroup;
  private boolean complete;

  Partition(Scratch scratch) {
    records = new RecordList(scratch, scratch.memory() / 2);
  }

  void add(Bytes row, boolean peerOfLast) throws IOException {
    peerGroup += peerOfLast ? 0 : 1;
    records.add(record.clear().appendFixed(peerGroup, Long.BYTES).append(row).toArray());
  }

  /** How many rows have arrived. */
  long size() {
    return records.end();
  }

  boolean isComplete() {
    return complete;
  }

  void complete() {
    complete = true;
  }

  void dropBefore(long number) throws IOException {
    records.dropBefore(number);
  }

  void clear() throws IOException {
    records.clear();
    peerGroup = 0;
    complete = false;
  }

  Cursor cursor() {
    return new Cursor(records.reader());
  }

  /** Points at one row, by its number from 0. */
  static final class Cursor {
    private final RecordList.Reader reader;
    private final Row row = new Row();
    private byte[] record = {};
    private boolean parsed;
    private long number;

    private Cursor(RecordList.Reader reader) {
      this.reader = reader;
    }

    Cursor moveTo(long other) throws IOException {
      record = reader.get(other);
      number = other;
      parsed = false;
      return this;
    }

    long number() {
      return number;
    }

    /** The number of its group of peers, from 1. */
    long peerGroup() {
      return Bytes.readFixed(record, 0, Long.BYTES);
    }

    Row row() {
      if (!parsed) {
        row.parse(record, Long.BYTES);
        parsed = true;
      }
      return row;
    }
  }
}
