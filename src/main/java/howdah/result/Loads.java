package howdah.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.admission.Demand;
import howdah.admission.MemoryBudget;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.engine.value.Bytes;
import howdah.format.row.Row;
import howdah.settings.Settings;
import howdah.storage.RowCursor;
import howdah.storage.StoredParts;
import howdah.storage.StoredTable;
import howdah.task.Handover;
import howdah.work.Database;
import howdah.work.Threads;
import jakarta.inject.Singleton;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/**
 * Copies a result's rows into PostgreSQL, where nobody sees them until the job refers to them.
 *
 * <p>Rows are kept in blocks, not one to a database row. Loading and deleting a million of them
 * then touches a few hundred index entries, and any page is one look-up.
 */
@Singleton
public class Loads {
  static final int BLOCK_ROWS = 4096;
  private static final int BLOCK_BYTES = 64 << 10;

  /** Rows are buffered to this size for each {@code COPY}, so no connection waits on HDFS. */
  private static final int BATCH_BYTES = 2 << 20;

  private static final byte[] COPY_HEADER =
      HexFormat.of().parseHex("5047434f50590aff0d0a00" + "00000000" + "00000000");

  private static final byte[] COPY_TRAILER = {-1, -1};

  private final Database database;
  private final StoredParts parts;
  private final Settings.Limits limits;

  private final MemoryBudget budget;

  Loads(Database database, StoredParts parts, MemoryBudget budget, Settings settings) {
    this.database = database;
    this.parts = parts;
    limits = settings.limits();
    this.budget = budget;
  }

  /**
   * Loads the table under {@code storage}, which must be new and this load's alone. Returns empty
   * if {@code wanted} turns false. That is asked while waiting for memory and after each batch.
   */
  public Optional<Result> load(
      String owner, StoredTable table, String storage, BooleanSupplier wanted) {
    long bytes = table.readingMemory() + 3 * Math.min(table.logicalBytes(), BATCH_BYTES);
    try (Reservation memory = budget.request(owner, new Demand(WorkKind.LOAD, bytes))) {
      while (!Threads.await(memory.granted(), Duration.ofSeconds(2))) {
        if (!wanted.getAsBoolean()) {
          return Optional.empty();
        }
      }
      return copy(table, storage, wanted);
    }
  }

  private Optional<Result> copy(StoredTable table, String storage, BooleanSupplier wanted) {
    try (RowCursor rows = parts.read(table, 0);
        Handover<Bytes> sender = new Handover<>(this::send)) {
      Blocks blocks = new Blocks(storage, sender);
      Row row = rows.next();
      for (;
          row != null
              && blocks.rows < limits.storedRows()
              && blocks.bytes + row.end() - row.start() <= limits.storedBytes().asLongValue();
          row = rows.next()) {
        if (blocks.add(row) && !wanted.getAsBoolean()) {
          return Optional.empty();
        }
      }
      if (row == null ? blocks.rows != table.rowCount() : blocks.rows >= table.rowCount()) {
        throw new IllegalStateException(
            "The rows in "
                + table.storage()
                + " do not number the "
                + table.rowCount()
                + " that the job counted");
      }
      blocks.finish();
      return Optional.of(new Result(table, storage, blocks.rows));
    }
  }

  /** Gathers rows into blocks, and blocks into batches in {@code COPY}'s binary format. */
  private final class Blocks {
    private final byte[] storage;
    private final Handover<Bytes> sender;
    private Bytes batch = new Bytes();

    /** The batch before, which may still be on its way. */
    private Bytes sent = new Bytes();

    private long rows;
    private long bytes;
    private long firstRow;

    /** Where the open block's text starts in the batch, after the room left for its numbers. */
    private int textStart;

    Blocks(String storage, Handover<Bytes> sender) {
      this.sender = sender;
      this.storage = storage.getBytes(UTF_8);
    }

    /** Returns whether a batch was sent. */
    boolean add(Row row) {
      if (rows == firstRow) {
        batch.appendFixed(4, 2).appendFixed(storage.length, 4).append(storage);
        batch
            .appendFixed(8, 4)
            .appendFixed(firstRow, 8)
            .appendFixed(8, 4)
            .appendFixed(0, 8)
            .appendFixed(0, 4);
        textStart = batch.length();
      }
      batch.append(row.bytes(), row.start(), row.end());
      bytes += row.end() - row.start();
      if (++rows - firstRow < BLOCK_ROWS && batch.length() - textStart < BLOCK_BYTES) {
        return false;
      }
      closeBlock();
      boolean full = batch.length() >= BATCH_BYTES;
      if (full) {
        sender.give(batch);
        Bytes free = sent;
        sent = batch;
        batch = free.clear();
      }
      return full;
    }

    void finish() {
      if (rows > firstRow) {
        closeBlock();
      }
      sender.finish();
      if (batch.length() > 0) {
        send(batch);
      }
    }

    private void closeBlock() {
      ByteBuffer.wrap(batch.array())
          .putLong(textStart - 12, rows)
          .putInt(textStart - 4, batch.length() - textStart);
      firstRow = rows;
    }
  }

  private void send(Bytes batch) {

    database.call(
        connection -> {
          CopyIn copy =
              connection
                  .unwrap(PGConnection.class)
                  .getCopyAPI()
                  .copyIn(
                      "copy result_block (storage_id, first_row, end_row, rows) from stdin (format binary)");
          try {
            copy.writeToCopy(COPY_HEADER, 0, COPY_HEADER.length);
            copy.writeToCopy(batch.array(), 0, batch.length());
            copy.writeToCopy(COPY_TRAILER, 0, COPY_TRAILER.length);
            return copy.endCopy();
          } catch (SQLException e) {
            // The pool does not see this failure, and would lend the connection again mid-copy.
            connection.abort(Runnable::run);
            throw e;
          }
        });
  }
}
