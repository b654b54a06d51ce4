package howdah.dataset;

import howdah.admission.Demand;
import howdah.admission.MemoryBudget;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
import howdah.dataset.read.Converter;
import howdah.dataset.read.input.ReadLimits;
import howdah.dataset.read.input.ReadingMemory;
import howdah.dataset.read.input.SourceFile;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.Failures;
import howdah.error.HowdahException;
import howdah.hadoop.Hdfs;
import howdah.settings.Settings;
import howdah.table.Quotas;
import howdah.table.Storages;
import howdah.work.Dispatcher;
import howdah.work.Lease;
import howdah.work.Threads;
import howdah.work.WorkQueue;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;

/** Reads datasets that are waiting for it, on whichever replica claims them. */
@Singleton
class Conversions {
  private static final long SMALL_BYTES = 16 << 20;
  private static final int MOST_CUT_SHORT = 5;

  /** More of one owner's would only wait for memory here, when another replica could take them. */
  private static final int CLAIMS_PER_OWNER = 2;

  private final Datasets datasets;
  private final Storages storages;
  private final Hdfs hdfs;
  private final MemoryBudget budget;
  private final Settings.Limits limits;
  private final Originals originals;
  private final Quotas quotas;

  Conversions(
      Datasets datasets,
      Storages storages,
      Hdfs hdfs,
      MemoryBudget budget,
      Settings settings,
      Originals originals,
      Quotas quotas) {
    this.datasets = datasets;
    this.storages = storages;
    this.hdfs = hdfs;
    this.budget = budget;
    this.originals = originals;
    this.quotas = quotas;
    limits = settings.limits();
  }

  /** Small datasets, large ones and those known to need more memory are each claimed apart. */
  void start(@Observes StartupEvent start, Dispatcher dispatcher) {
    Map.of(
            "extra_memory = 0 and bytes <= " + SMALL_BYTES,
            WorkKind.SMALL_CONVERSION,
            "extra_memory = 0 and bytes > " + SMALL_BYTES,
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
    Demand demand = new Demand(kind, datasets.update(lease, unchanged -> {}).extraMemory);
    try (Reservation memory = budget.request(lease.owner(), demand)) {
      while (!Threads.await(memory.granted(), Duration.ofSeconds(2))) {
        lease.check();
      }
      attempt(lease, memory);
    } catch (Reservation.OutgrownException e) {
      datasets.update(lease, row -> row.extraMemory = e.demand().extraBytes());
    }
  }

  /** A dataset that ends whichever replica reads it must not go on to end them all, for ever. */
  private void attempt(Lease lease, Reservation memory) {
    Dataset dataset = datasets.update(lease, row -> row.conversions++);
    if (dataset.conversions > MOST_CUT_SHORT) {
      finish(
          lease,
          null,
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
      storages.checkWritable();
      String storage = Storages.newId();
      datasets.update(
          lease,
          row -> {
            storages.keepOnly(row.id, List.of(row.originals));
            storages.create(storage, row);
          });
      finish(
          lease,
          hdfs.call(files -> convert(dataset, files, storage, lease, limitsWithin(memory))),
          null);
    } catch (Lease.LostException | Reservation.OutgrownException e) {
      throw e;
    } catch (RuntimeException | Error e) {
      Failure failure = Failures.explain(e);
      if (failure.code() == ErrorCode.BACKEND_UNAVAILABLE && !Hdfs.isOutOfSpace(e)) {
        throw e;
      }
      finish(lease, null, failure);
    }
  }

  private Dataset.Contents convert(
      Dataset dataset, FileSystem files, String storage, Lease lease, ReadLimits within) {
    List<SourceFile> sources = originals.sources(dataset);
    try (ConvertedFiles output =
        new ConvertedFiles(files, storages, storage, lease, quotas.roomOf(dataset.owner))) {
      try {
        return output.contents(
            dataset, Converter.convert(sources, dataset.options, within, output, null));
      } catch (HowdahException refusal) {
        if (refusal.failure().code() == ErrorCode.UNREADABLE_FILE) {
          originals.lookForDamage(dataset);
        }
        throw refusal;
      }
    } catch (IOException e) {
      throw originals.explain(dataset, e);
    }
  }

  private ReadLimits limitsWithin(Reservation memory) {
    return new ReadLimits(
        limits.upload().asLongValue(),
        Math.toIntExact(limits.line().asLongValue()),
        limits.columns(),
        new ReadingMemory(memory::requireAtLeast));
  }

  private void finish(Lease lease, Dataset.@Nullable Contents contents, @Nullable Failure failure) {
    datasets.update(
        lease,
        dataset -> {
          if (dataset.state == Dataset.State.READING) {
            dataset.state = contents != null ? Dataset.State.READY : Dataset.State.FAILED;
            dataset.content = contents;
            dataset.error = failure;
            if (contents == null) {
              storages.keepOnly(dataset.id, List.of(dataset.originals));
            } else {
              quotas.charge(
                  dataset.owner,
                  contents.rows().storage(),
                  contents.rows().bytes() + contents.rejects().bytes());
            }
          }
        });
  }
}
