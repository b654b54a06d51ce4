package howdah.table;

import howdah.admission.Demand;
import howdah.admission.MemoryBudget;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.hadoop.Hdfs;
import howdah.hadoop.Outages;
import howdah.storage.Column;
import howdah.storage.Concatenation;
import howdah.storage.Quotas;
import howdah.storage.RowCursor;
import howdah.storage.Storages;
import howdah.storage.StoredParts;
import howdah.storage.StoredTable;
import howdah.storage.TableReaders;
import howdah.storage.TableWriter;
import howdah.work.Database;
import howdah.work.Dispatcher;
import howdah.work.Lease;
import howdah.work.Leases;
import howdah.work.WorkQueue;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import org.jboss.logging.Logger;

/**
 * Merges tables' small parts in the background. That changes neither a version's number nor its
 * rows or their order.
 */
@Singleton
class Merges {
  private static final Logger LOG = Logger.getLogger(Merges.class);

  private final TableRepository rows;
  private final TableParts parts;
  private final TableReaders readers;
  private final Storages storages;
  private final StoredParts storedParts;
  private final Leases leases;
  private final Quotas quotas;
  private final Hdfs hdfs;
  private final Outages outages;
  private final MemoryBudget budget;
  private final Database database;

  Merges(
      TableRepository rows,
      TableParts parts,
      TableReaders readers,
      Storages storages,
      StoredParts storedParts,
      Leases leases,
      Quotas quotas,
      Hdfs hdfs,
      Outages outages,
      MemoryBudget budget,
      Database database) {
    this.rows = rows;
    this.parts = parts;
    this.readers = readers;
    this.storages = storages;
    this.storedParts = storedParts;
    this.leases = leases;
    this.quotas = quotas;
    this.hdfs = hdfs;
    this.outages = outages;
    this.budget = budget;
    this.database = database;
  }

  void start(@Observes StartupEvent start, Dispatcher dispatcher) {
    dispatcher.open(
        WorkQueue.chore(
            "Merging",
            "named_table",
            "merge_at <= now()",
            "merge_at",
            Duration.ofMillis(500),
            this::mergeOnce));
  }

  /** Tables take turns, one merge at a time. */
  private void mergeOnce(Lease lease) {
    for (TableName name :
        database.query(
            "select name from named_table where id = ?",
            row -> new TableName(lease.owner(), row.getString(1)),
            lease.id())) {
      for (Demand demand = new Demand(WorkKind.MERGE, parts.memoryFor(name)); demand != null; ) {
        try (Reservation memory = budget.request(lease.owner(), demand)) {
          lease.await(memory.granted());
          rows.snapshot(name.owner(), name)
              .ifPresent(snapshot -> mergeOnce(lease, snapshot, memory));
          demand = null;
        } catch (Reservation.OutgrownException e) {
          demand = e.demand();
        }
      }
    }
  }

  private void mergeOnce(Lease lease, TableRepository.Snapshot snapshot, Reservation memory) {
    NamedTable seen = snapshot.table();
    List<TableParts.Stored> chosen = MergePolicy.choose(snapshot.parts(), Merges::sizeOf);
    try {
      if (!chosen.isEmpty()) {
        merge(lease, seen, chosen, memory);
      }
    } catch (Lease.LostException | Reservation.OutgrownException e) {
      throw e;
    } catch (RuntimeException e) {
      Failure failure = outages.failureOf(seen.id, e);
      if (failure.code() == ErrorCode.BACKEND_UNAVAILABLE
          || failure.code() == ErrorCode.OUT_OF_SPACE) {
        throw e;
      }
      LOG.warnf("Parts of %s stay as they are: %s", seen.id, failure.code());
      parts.neverMerge(chosen);
    }
    rows.change(
        seen.fullName(),
        (found, now) -> {
          found
              .filter(table -> table.id.equals(seen.id))
              .ifPresent(
                  table -> {
                    table.unmerged = Math.max(0, table.unmerged - seen.unmerged);
                    table.mergeAt =
                        chosen.isEmpty() && table.version == seen.version
                            ? null
                            : now.plus(Tables.MERGE_DELAY);
                  });
          return found;
        });
  }

  private static long sizeOf(TableParts.Stored stored) {
    return stored.part().canBeMerged() ? stored.part().rows().logicalBytes() : Long.MAX_VALUE;
  }

  private void merge(
      Lease lease, NamedTable seen, List<TableParts.Stored> chosen, Reservation memory) {
    Concatenation all =
        new Concatenation(
            seen.owner, seen.columns, "", chosen.stream().map(each -> each.part().rows()).toList());
    long bytes =
        parts.memoryFor(seen.fullName())
            + all.readingMemory()
            + TableWriter.memoryFor(all.logicalBytes());
    memory.requireAtLeast(bytes);
    hdfs.checkWritable();
    Lease storage = storages.createLeased(seen.owner);
    try {
      StoredTable merged =
          hdfs.call(
              files -> {
                try (RowCursor cursor =
                        readers.read(
                            seen.owner, all, 0, more -> memory.requireAtLeast(bytes + more));
                    TableWriter writer = new TableWriter(files, storages, storage.id(), "rows")) {
                  cursor.copyTo(
                      Column.types(all.columns()),
                      batch -> {
                        lease.check();
                        writer.accept(batch);
                      });
                  return writer.table(all.columns(), "");
                }
              });
      if (merged.rowCount() != all.rowCount()) {
        throw new IllegalStateException(
            "The merged rows of " + seen.id + " do not number those of their parts");
      }
      StoredTable counted = storedParts.counted(merged);
      rows.change(
          seen.fullName(),
          (found, now) -> {
            quotas.count(storage.id(), merged.bytes());
            found.ifPresent(table -> parts.replace(table, chosen, TableParts.Part.of(counted)));
            return found;
          });
    } finally {
      leases.release(storage, Duration.ZERO);
    }
  }
}
