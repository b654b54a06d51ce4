package howdah.dataset;

import howdah.dataset.read.Converter;
import howdah.dataset.read.input.ReadLimits;
import howdah.dataset.read.input.SourceFile;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.Failures;
import howdah.hadoop.Hdfs;
import howdah.settings.Settings;
import howdah.table.Storages;
import howdah.work.Dispatcher;
import howdah.work.Lease;
import howdah.work.WorkQueue;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads datasets that are waiting for it, on whichever replica claims them. Small ones have a lane
 * of their own, so that they never wait for a large one.
 */
@Singleton
class Conversions {
  private static final long SMALL_BYTES = 16 << 20;
  private static final int MOST_CUT_SHORT = 5;

  private final Datasets datasets;
  private final Storages storages;
  private final Hdfs hdfs;
  private final ReadLimits limits;

  Conversions(Datasets datasets, Storages storages, Hdfs hdfs, Settings settings) {
    this.datasets = datasets;
    this.storages = storages;
    this.hdfs = hdfs;
    Settings.Limits given = settings.limits();
    limits =
        new ReadLimits(
            given.upload().asLongValue(),
            Math.toIntExact(given.line().asLongValue()),
            given.columns());
  }

  void start(@Observes StartupEvent start, Dispatcher dispatcher, Settings settings) {
    for (String size : List.of("bytes <= " + SMALL_BYTES, "bytes > " + SMALL_BYTES)) {
      dispatcher.open(
          WorkQueue.fair("Conversion", "dataset", "state = 'READING' and " + size, this::attempt)
              .atMost(settings.capacity().conversions()));
    }
  }

  /** A dataset that ends whichever replica reads it must not go on to end them all, for ever. */
  private void attempt(Lease lease) {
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
      read(dataset, lease);
    } catch (RuntimeException e) {
      Thread.interrupted(); // A stop interrupts, and would fail this update.
      datasets.update(lease, row -> row.conversions--);
      throw e;
    }
  }

  private void read(Dataset dataset, Lease lease) {
    try {
      storages.checkWritable(); // No new storage while HDFS is away.
      String storage = Storages.newId();
      datasets.update(
          lease,
          row -> {
            storages.keepOnly(row.id, List.of(row.originals));
            storages.create(storage, row);
          });
      finish(lease, hdfs.call(files -> convert(dataset, files, storage, lease)), null);
    } catch (Lease.LostException e) {
      throw e;
    } catch (RuntimeException e) {
      Failure failure = Failures.explain(e);
      if (failure.code() == ErrorCode.BACKEND_UNAVAILABLE && !Hdfs.isOutOfSpace(e)) {
        throw e;
      }
      finish(lease, null, failure);
    }
  }

  private Dataset.Contents convert(Dataset dataset, FileSystem files, String storage, Lease lease)
      throws IOException {
    List<SourceFile> sources = new ArrayList<>();
    for (Original file : dataset.files) {
      Path path = storages.file(dataset.originals, Original.fileName(sources.size()));
      sources.add(
          new SourceFile(
              file.name(),
              file.encoding() == null ? null : Charset.forName(file.encoding()),
              () -> files.open(path)));
    }
    try (ConvertedFiles output = new ConvertedFiles(files, storages, storage, lease)) {
      return output.contents(dataset, Converter.convert(sources, dataset.options, limits, output));
    }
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
            }
          }
        });
  }
}
