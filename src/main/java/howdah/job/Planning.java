package howdah.job;

import static java.util.Objects.requireNonNull;

import howdah.dataset.DatasetFolders;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.jobtype.Catalog;
import howdah.jobtype.plan.Input;
import howdah.jobtype.plan.Plan;
import howdah.program.ProgramInput;
import howdah.publish.Publisher;
import howdah.result.ResultFolders;
import howdah.run.JobJar;
import howdah.run.Workload;
import howdah.storage.Column;
import howdah.storage.StoredTable;
import howdah.text.Ids;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a job's plan from its stored request, and names the work that the plan does. */
@Singleton
class Planning {
  private final Catalog catalog;
  private final JobJar jar;
  private final Publisher publisher;
  private final DatasetFolders datasetFolders;
  private final ResultFolders resultFolders;

  Planning(
      Catalog catalog,
      JobJar jar,
      Publisher publisher,
      DatasetFolders datasetFolders,
      ResultFolders resultFolders) {
    this.catalog = catalog;
    this.jar = jar;
    this.publisher = publisher;
    this.datasetFolders = datasetFolders;
    this.resultFolders = resultFolders;
  }

  Plan plan(Job job, List<Input> inputs) {
    Plan plan = catalog.plan(job.version(), StoredJson.parse(job.params()), inputs);
    if (!Column.views(plan.columns()).equals(Column.views(job.columns()))) {
      throw new HowdahException(
          ErrorCode.CLUSTER_FAULT,
          "Howdah was upgraded, and this job would now have other columns. Submit it again.");
    }
    return plan;
  }

  /**
   * Within a transaction that has locked the job: its stages that are still to run, to be written
   * to the storage. After an upgrade, that is all of them, and the job waits for its own engine
   * again.
   */
  Workload remaining(Job job, String storage) {
    if (job.publishing) {
      return publisher.nextWork(
          job.owner, job.id, requireNonNull(job.publication), job.tables(), storage);
    }
    Plan plan = planOfReady(job);
    if (!jar.hash().equals(job.jar)) {
      job.startOver(jar.hash(), fingerprint(plan, job.inputs()));
    }
    return workload(job, plan, storage);
  }

  private Workload workload(Job job, Plan plan, String storage) {
    return plan.program() == null
        ? Workload.of(job.owner, job.id, plan.stages(), job.inputs(), job.stageOutputs, storage)
        : Workload.running(
            job.owner,
            job.id,
            new Workload.Invocation(plan.program(), foldersOf(job)),
            job.inputs(),
            storage);
  }

  private List<ProgramInput> foldersOf(Job job) {
    List<String> ids = job.inputIds();
    return IntStream.range(0, ids.size())
        .mapToObj(
            i ->
                ids.get(i).startsWith("ds_")
                    ? datasetFolders.of(job.owner, ids.get(i))
                    : resultFolders.of(job.inputs().get(i)))
        .toList();
  }

  /** The job's work as it stands, to be measured and not run. */
  Workload ahead(Job job) {
    return workload(job, planOfReady(job), "");
  }

  private Plan planOfReady(Job job) {
    List<String> ids = job.inputIds();
    return plan(
        job,
        IntStream.range(0, ids.size())
            .mapToObj(i -> Input.of(ids.get(i), job.inputs().get(i)))
            .toList());
  }

  String jarHash() {
    return jar.hash();
  }

  /** The same for jobs that give the same result. Null if no other job is known to. */
  @Nullable String fingerprint(Plan plan, List<StoredTable> inputs) {
    return plan.isRepeatable()
        ? Ids.hash(
            jar.hash(), plan.fingerprint(), inputs.stream().map(StoredTable::fingerprint).toList())
        : null;
  }
}
