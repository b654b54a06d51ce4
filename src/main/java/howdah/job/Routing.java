package howdah.job;

import static java.util.Objects.requireNonNull;

import howdah.format.file.FileException;
import howdah.jobtype.plan.Plan;
import howdah.program.Invocation;
import howdah.publish.Publication;
import howdah.publish.Publications;
import howdah.run.EngineChooser;
import howdah.run.EngineName;
import howdah.run.Query;
import howdah.run.Sizing;
import howdah.storage.StoredTable;
import howdah.work.Lease;
import jakarta.inject.Singleton;

/**
 * Takes the action {@code CHOOSE_ENGINE}, which may have to look at files and so cannot be part of
 * a submission.
 */
@Singleton
class Routing {

  private final Jobs jobs;
  private final Planning planning;
  private final Reuse reuse;
  private final Sizing sizing;
  private final EngineChooser engines;
  private final Publications publications;

  Routing(
      Jobs jobs,
      Planning planning,
      Reuse reuse,
      Sizing sizing,
      EngineChooser engines,
      Publications publications) {
    this.jobs = jobs;
    this.planning = planning;
    this.reuse = reuse;
    this.sizing = sizing;
    this.engines = engines;
    this.publications = publications;
  }

  Job chooseEngine(Lease lease, Job claimed) {
    return switch (claimed.work) {
      case QUERY -> routeQuery(lease, claimed);
      case PROGRAM -> routeProgram(lease);
      case PUBLICATION -> jobs.update(lease, this::routePublication);
    };
  }

  private Job routeQuery(Lease lease, Job claimed) {
    Query query = jobs.read(lease, job -> planning.query(job, planOf(job), StoredTable.NO_STORAGE));
    if (mayReuse(lease, () -> sizing.checkUnchanged(query))) {
      return jobs.update(lease, reuse::apply);
    }
    // The requested engine applies only at the start. Later stages are routed by size.
    EngineName chosen =
        engines.choose(
            claimed.stageOutputs.isEmpty() ? claimed.requestedEngine : EngineName.AUTO,
            sizing.bytesAhead(query));
    return jobs.update(lease, job -> job.choose(chosen));
  }

  private Job routeProgram(Lease lease) {
    Invocation invocation =
        jobs.read(lease, job -> planning.invocation(job, planOf(job), StoredTable.NO_STORAGE));
    return jobs.update(
        lease,
        mayReuse(lease, invocation::checkUsersFiles)
            ? reuse::apply
            : job -> job.choose(EngineName.YARN));
  }

  /** Opens the publication, and routes by the result's size, not the requested engine. */
  private void routePublication(Job job) {
    Publication publication =
        publications.open(job.id, job.owner, requireNonNull(job.output), job.rowsToPublish());
    job.choose(engines.choose(EngineName.AUTO, publication.resultBytes()));
  }

  /** False if the user's files have changed, so that the job runs and ends as without reuse. */
  private boolean mayReuse(Lease lease, Runnable checkUsersFiles) {
    if (jobs.read(lease, reuse::earlierThan).isEmpty()) {
      return false;
    }
    try {
      checkUsersFiles.run();
      return true;
    } catch (FileException changed) {
      return false;
    }
  }

  /**
   * A queued job that is cancelled ends at once, whoever has claimed it, and has no inputs left.
   */
  private Plan planOf(Job job) {
    if (job.state.isDone()) {
      throw new Lease.LostException();
    }
    return planning.plan(job);
  }
}
