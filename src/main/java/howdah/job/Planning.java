package howdah.job;

import howdah.dataset.DatasetFolders;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.jobtype.Catalog;
import howdah.jobtype.plan.Input;
import howdah.jobtype.plan.Plan;
import howdah.program.Invocation;
import howdah.program.ProgramInput;
import howdah.result.ResultFolders;
import howdah.run.JobJar;
import howdah.run.Query;
import howdah.storage.Column;
import howdah.storage.StoredRows;
import howdah.text.Ids;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a job's plan from its stored request, and from the plan the work of its next attempt. Call
 * the methods that take a job within the transaction that read it.
 */
@Singleton
class Planning {
  private final Catalog catalog;
  private final JobJar jar;
  private final DatasetFolders datasetFolders;
  private final ResultFolders resultFolders;

  Planning(
      Catalog catalog, JobJar jar, DatasetFolders datasetFolders, ResultFolders resultFolders) {
    this.catalog = catalog;
    this.jar = jar;
    this.datasetFolders = datasetFolders;
    this.resultFolders = resultFolders;
  }

  /** Until a job's inputs are ready, their columns can change, and with them its own. */
  Plan plan(Job job, List<Input> inputs) {
    return catalog.plan(job.version(), StoredJson.parse(job.params()), inputs, job.asOf());
  }

  /** The plan of a job whose inputs are ready. */
  Plan plan(Job job) {
    List<String> ids = job.inputIds();
    Plan plan =
        plan(
            job,
            IntStream.range(0, ids.size())
                .mapToObj(
                    i ->
                        Input.of(ids.get(i), job.inputs().get(i))
                            .inText(job.versionAt(i).filter(VersionRead::isInText).isPresent()))
                .toList());
    if (!Column.views(plan.columns()).equals(Column.views(job.columns()))) {
      throw new HowdahException(
          ErrorCode.CLUSTER_FAULT,
          "Howdah was upgraded, and this job would now have other columns. Submit it again.");
    }
    return plan;
  }

  /**
   * The plan of a locked job that is about to start an attempt. After an upgrade, the job first
   * drops the stages that are done.
   */
  Plan planForAttempt(Job job) {
    Plan plan = plan(job);
    if (!jar.hash().equals(job.jar)) {
      job.startOver(jar.hash(), fingerprint(plan, job.inputs()));
    }
    return plan;
  }

  Query query(Job job, Plan plan, String storage) {
    return new Query(
        job.owner,
        job.id,
        storage,
        ((Plan.OfStages) plan).stages(),
        job.inputs(),
        job.stageOutputs);
  }

  Invocation invocation(Job job, Plan plan, String storage) {
    List<String> ids = job.inputIds();
    List<ProgramInput> folders =
        IntStream.range(0, ids.size())
            .mapToObj(
                i ->
                    ids.get(i).startsWith("ds_") && !job.inputs().get(i).hasDeclaredSchema()
                        ? datasetFolders.of(job.owner, ids.get(i))
                        : resultFolders.of(job.owner, job.inputs().get(i)))
            .toList();
    return new Invocation(
        job.owner, job.id, storage, ((Plan.OfProgram) plan).program(), job.inputs(), folders);
  }

  String jarHash() {
    return jar.hash();
  }

  /** Equal for jobs that give the same result. Null if the plan's result may not be reused. */
  @Nullable String fingerprint(Plan plan, List<StoredRows> inputs) {
    return plan.fingerprint()
        .map(
            own -> Ids.hash(jar.hash(), own, inputs.stream().map(StoredRows::fingerprint).toList()))
        .orElse(null);
  }
}
