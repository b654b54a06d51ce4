package howdah.dataset;

import static java.util.Objects.requireNonNull;

import howdah.admission.Demand;
import howdah.admission.MemoryBudget;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.Failures;
import howdah.hadoop.Hdfs;
import howdah.hadoop.Outages;
import howdah.read.input.SourceFile;
import howdah.storage.Quotas;
import howdah.storage.Storages;
import howdah.storage.StoredTable;
import howdah.work.Dispatcher;
import howdah.work.Lease;
import howdah.work.WorkQueue;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Converts datasets in the state {@code READING}, on whichever replica claims them. */
@Singleton
class Conversions {
  private static final long SMALL_BYTES = 16 << 20;

  /** SQL for the work of a conversion, in bytes. Each file adds to it, however small it is. */
  private static final String WEIGHT =
      "bytes + "
          + SourceFile.OPENING_BYTES
          + " * coalesce((found -> 'files' ->> 'rowCount')::bigint, 0)";

  private static final int MOST_CUT_SHORT = 5;

  /** An owner's further claims would only wait for memory, when another replica could run them. */
  private static final int CLAIMS_PER_OWNER = 2;

  private final Datasets datasets;
  private final Storages storages;
  private final Hdfs hdfs;
  private final Outages outages;
  private final MemoryBudget budget;
  private final DatasetReaders readers;
  private final Quotas quotas;
  private final Event<ReadForTable> tables;

  Conversions(
      Datasets datasets,
      Storages storages,
      Hdfs hdfs,
      Outages outages,
      MemoryBudget budget,
      DatasetReaders readers,
      Quotas quotas,
      Event<ReadForTable> tables) {
    this.datasets = datasets;
    this.storages = storages;
    this.hdfs = hdfs;
    this.outages = outages;
    this.budget = budget;
    this.readers = readers;
    this.quotas = quotas;
    this.tables = tables;
  }

  /** Small datasets, large ones and those known to need more memory are each claimed apart. */
  void start(@Observes StartupEvent start, Dispatcher dispatcher) {
    Map.of(
            "extra_memory = 0 and " + WEIGHT + " <= " + SMALL_BYTES,
            WorkKind.SMALL_CONVERSION,
            "extra_memory = 0 and " + WEIGHT + " > " + SMALL_BYTES,
            WorkKind.LARGE_CONVERSION,
            "extra_memory > 0",
            WorkKind.LARGE_CONVERSION)
        .forEach(
            (condition, kind) ->
                dispatcher.open(
                    WorkQueue.fair(
                            "Conversion",
                            "dataset",
                            "state = 'READING' and " + condition,
                            lease -> admit(lease, kind))
                        .atMostPerOwner(CLAIMS_PER_OWNER)));
  }

  private void admit(Lease lease, WorkKind kind) {
    Demand demand = new Demand(kind, datasets.current(lease).extraMemory);
    try (Reservation memory = budget.request(lease.owner(), demand)) {
      lease.await(memory.granted());
      attempt(lease, memory);
    } catch (Reservation.OutgrownException e) {
      datasets.update(lease, row -> row.extraMemory = e.demand().extraBytes());
    }
  }

  /**
   * A dataset whose reading crashes a replica fails after a few tries, so that it cannot crash each
   * in turn.
   */
  private void attempt(Lease lease, Reservation memory) {
    Dataset dataset = datasets.update(lease, row -> row.conversions++);
    if (dataset.conversions > MOST_CUT_SHORT) {
      fail(
          lease,
          Failure.of(
              ErrorCode.INTERNAL_ERROR,
              "Reading it was cut short %d times: each time, the replica died or lost PostgreSQL. The files are kept. Once that is mended, read them again with from=%s."
                  .formatted(MOST_CUT_SHORT, dataset.id)));
      return;
    }
    try {
      read(dataset, lease, memory);
    } catch (RuntimeException e) {
      // The interrupt of a stopping replica would also fail this update.
      Thread.interrupted();
      datasets.update(lease, row -> row.conversions--);
      throw e;
    }
  }

  private void read(Dataset dataset, Lease lease, Reservation memory) {
    try {
      // No storage is recorded while HDFS is away.
      hdfs.checkWritable();
      String storage = Storages.newId();
      datasets.update(
          lease,
          row -> {
            // Tasks that an earlier claim started may still be reading what it unpacked.
            if (row.rounds.isEmpty()) {
              storages.keepOnly(row.id, row.storagesRead());
            }
            storages.create(storage, row);
          });
      succeed(lease, storage, readers.read(dataset, lease, storage, memory));
    } catch (Lease.LostException | Reservation.OutgrownException e) {
      throw e;
    } catch (Precedent.OutdatedException e) {
      datasets.update(
          lease,
          row -> {
            row.precedent = e.latest;
            row.rounds = List.of();
            row.conversions--;
          });
    } catch (RuntimeException | Error e) {
      Failure failure = outages.failureOf(dataset.id, e);
      if (failure.code() == ErrorCode.BACKEND_UNAVAILABLE) {
        throw e;
      }
      // An upload that finds HDFS full gets a 503, whether that is as it is sent or as it is read.
      fail(lease, failure.code() == ErrorCode.OUT_OF_SPACE ? Failures.explain(e) : failure);
    }
  }

  private void succeed(Lease lease, String storage, DatasetReaders.Made made) {
    StoredTable rows = made.contents().rows();
    finish(
        lease,
        Dataset.State.READY,
        dataset -> {
          dataset.content = made.contents();
          storages.keepOnly(
              dataset.id,
              Stream.concat(dataset.storagesRead().stream(), Stream.of(storage, rows.storage()))
                  .toList());
          if (!rows.storage().equals(storage)) {
            quotas.charge(dataset.owner, rows.storage(), rows.bytes());
          }
          quotas.charge(dataset.owner, storage, made.storedBytes());
          if (dataset.precedent != null) {
            tables.fire(
                new ReadForTable(
                    dataset.id,
                    DatasetRows.of(dataset),
                    dataset.precedent,
                    requireNonNull(made.contents().next())));
          }
        });
  }

  private void fail(Lease lease, Failure failure) {
    readers.stop(datasets.current(lease));
    finish(
        lease,
        Dataset.State.FAILED,
        dataset -> {
          dataset.error = failure;
          storages.keepOnly(dataset.id, List.of(dataset.originals));
        });
  }

  private void finish(Lease lease, Dataset.State state, Consumer<Dataset> change) {
    datasets.update(
        lease,
        dataset -> {
          if (dataset.state == Dataset.State.READING) {
            dataset.state = state;
            dataset.expiresAt =
                dataset.expiresAfterSeconds == null
                    ? null
                    : dataset.now.plusSeconds(dataset.expiresAfterSeconds);
            dataset.rounds = List.of();
            change.accept(dataset);
          }
        });
  }
}
