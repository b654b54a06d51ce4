package howdah.dataset;

import howdah.error.HowdahException;
import howdah.hadoop.Hdfs;
import howdah.read.Pieces;
import howdah.read.Tasks;
import howdah.run.Attempt;
import howdah.run.EngineName;
import howdah.run.JobJar;
import howdah.run.Observation;
import howdah.run.Outcome;
import howdah.run.RetryPolicy;
import howdah.run.Runner;
import howdah.run.Workload;
import howdah.storage.StageInput;
import howdah.storage.Storages;
import howdah.task.Assignment;
import howdah.task.Source;
import howdah.task.StoredSplits;
import howdah.text.Ids;
import howdah.work.Lease;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Converts one dataset's pieces on YARN. Each call of {@link #convert} is a round, recorded before
 * it runs. A replica that takes over repeats the calls, and follows the recorded rounds' attempts.
 */
final class ClusterTasks implements Tasks {
  private final Datasets datasets;
  private final Runner runner;
  private final Storages storages;
  private final Hdfs hdfs;
  private final JobJar jar;
  private final Lease lease;
  private final ConvertedFiles output;
  private final Progress progress;
  private int round;

  /** The hash of the job jar and of the splits that were stored last. */
  private String workHash = "";

  ClusterTasks(
      Datasets datasets,
      Runner runner,
      Storages storages,
      Hdfs hdfs,
      JobJar jar,
      Lease lease,
      ConvertedFiles output,
      Progress progress) {
    this.datasets = datasets;
    this.runner = runner;
    this.storages = storages;
    this.hdfs = hdfs;
    this.jar = jar;
    this.lease = lease;
    this.output = output;
    this.progress = progress;
  }

  @Override
  public List<IOSupplier<InputStream>> convert(Pieces pieces) {
    for (int faults = 0; ; faults++) {
      Attempt.OnYarn attempt = start(pieces);
      Outcome outcome = runner.verify(attempt, List.of(), follow(attempt));
      if (outcome instanceof Outcome.Verified success) {
        round++;
        output.adopt(success.output());
        return notesOf(attempt);
      }
      keepRounds(List.of());
      if (new RetryPolicy(EngineName.YARN, faults).nextEngine(EngineName.YARN, outcome).isEmpty()) {
        throw new HowdahException(RetryPolicy.failureOf(outcome), null);
      }
    }
  }

  /** Gives the attempt that an earlier claim recorded for this round, or else records a new one. */
  private Attempt.OnYarn start(Pieces pieces) {
    runner.checkAvailable(EngineName.YARN);
    String storage = Storages.newId();
    Dataset dataset = datasets.update(lease, row -> storages.create(storage, row));
    List<Dataset.Round> later =
        dataset.rounds.subList(Math.min(round, dataset.rounds.size()), dataset.rounds.size());
    Attempt.OnYarn staged =
        runner.stage(new Workload.Conversion(lease.owner(), lease.id(), storage, inputOf(pieces)));
    if (!later.isEmpty() && later.get(0).work().equals(workHash)) {
      return later.get(0).attempt();
    }
    later.forEach(stale -> runner.stop(stale.attempt()));
    Attempt.OnYarn attempt = staged.recordedAt(datasets.current(lease).now);
    keepRounds(List.of(new Dataset.Round(workHash, attempt)));
    return attempt;
  }

  /** Replaces the recorded rounds with those that are done, followed by {@code more}. */
  private void keepRounds(List<Dataset.Round> more) {
    datasets.update(
        lease,
        row ->
            row.rounds = Stream.concat(row.rounds.stream().limit(round), more.stream()).toList());
  }

  private StageInput inputOf(Pieces pieces) {
    return new StageInput() {
      @Override
      public long bytes() {
        return pieces.weight();
      }

      @Override
      public Source divide(long splitBytes, FileSystem files, Path file) throws IOException {
        workHash = jar.hash();
        try (StoredSplits.Writer splits = new StoredSplits.Writer(files, file)) {
          pieces.divide(splitBytes, split -> workHash = Ids.hash(workHash, splits.add(split)));
          return splits.source();
        }
      }
    };
  }

  private Outcome follow(Attempt.OnYarn recorded) {
    Attempt.OnYarn attempt = recorded;
    while (true) {
      Observation seen = runner.poll(attempt, datasets.current(lease).now);
      if (attempt.submission() != null) {
        attempt = attempt.sent();
        keepRounds(List.of(new Dataset.Round(workHash, attempt)));
      }
      if (seen.outcome() != null) {
        return seen.outcome();
      }
      progress.show(seen.progress());
    }
  }

  private List<IOSupplier<InputStream>> notesOf(Attempt.OnYarn attempt) {
    return IntStream.range(0, attempt.expected().parts())
        .mapToObj(
            number ->
                storages.file(
                    attempt.storage(), Attempt.OUTPUT + "/" + Assignment.notesName(number)))
        .<IOSupplier<InputStream>>map(file -> () -> hdfs.call(system -> system.open(file)))
        .toList();
  }
}
