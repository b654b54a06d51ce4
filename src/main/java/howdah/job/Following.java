package howdah.job;

import static java.util.Objects.requireNonNull;

import howdah.error.ErrorCode;
import howdah.error.Failures;
import howdah.program.ProgramRunner;
import howdah.publish.Publication;
import howdah.publish.Publications;
import howdah.run.Application;
import howdah.run.Attempt;
import howdah.run.Observation;
import howdah.run.Outcome;
import howdah.run.Runner;
import howdah.storage.Quotas;
import howdah.storage.StoredRows;
import howdah.work.Lease;
import howdah.work.Threads;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Polls a job's attempt, whichever replica recorded it, and records what came of it. */
@Singleton
class Following {
  private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(1);

  private final Jobs jobs;
  private final Runner runner;
  private final ProgramRunner programs;
  private final Publications publications;
  private final WorkerSharing workers;
  private final Quotas quotas;

  Following(
      Jobs jobs,
      Runner runner,
      ProgramRunner programs,
      Publications publications,
      WorkerSharing workers,
      Quotas quotas) {
    this.jobs = jobs;
    this.runner = runner;
    this.programs = programs;
    this.publications = publications;
    this.workers = workers;
    this.quotas = quotas;
  }

  /** Returns once the job's next action is no longer {@code FOLLOW}. */
  Job follow(Lease lease, Job claimed) {
    Job job = claimed;
    while (job.nextAction == NextAction.FOLLOW) {
      Attempt attempt = requireNonNull(job.attempt);
      try {
        job = poll(lease, attempt, job.now);
      } catch (Lease.LostException e) {
        throw e;
      } catch (RuntimeException e) {
        // Wait out an outage here: throwing would end a driver that may have run for hours.
        if (!programs.drives(attempt)
            || Failures.explain(e).code() != ErrorCode.BACKEND_UNAVAILABLE) {
          throw e;
        }
        lease.check();
        Threads.pause(OUTAGE_PAUSE);
      }
    }
    return job;
  }

  private Job poll(Lease lease, Attempt attempt, Instant now) {
    Observation seen =
        attempt instanceof Attempt.OfStages stages
            ? runner.poll(stages, now)
            : programs.poll((Attempt.OfProgram) attempt);
    Job job =
        jobs.update(
            lease,
            running -> {
              running.observe(seen);
              jobs.append(running, seen.printed());
            });
    if (seen.outcome() != null && job.nextAction == NextAction.FOLLOW) {
      List<StoredRows> tables = jobs.read(lease, this::tablesOf);
      Outcome outcome =
          attempt instanceof Attempt.OfStages stages
              ? runner.verify(stages, tables, seen.outcome())
              : programs.verify(tables, seen.outcome());
      return jobs.update(lease, ended -> conclude(ended, attempt, outcome));
    } else if (workers.mustGiveWay(lease)) {
      stop(attempt);
      return handBack(lease, "another owner needed its worker");
    }
    return job;
  }

  private List<StoredRows> tablesOf(Job job) {
    return job.work == Work.PUBLICATION ? publications.findById(job.id).tables() : job.tables();
  }

  private void conclude(Job job, Attempt attempt, Outcome outcome) {
    boolean recorded =
        outcome instanceof Outcome.Verified success
            ? complete(job, attempt, success)
            : job.retryOrFail(outcome);
    if (recorded) {
      jobs.log(job, outcome);
    }
  }

  private boolean complete(Job job, Attempt attempt, Outcome.Verified success) {
    if (job.work == Work.PUBLICATION) {
      Publication publication = publications.findById(job.id);
      publication.complete((Attempt.OfStages) attempt, success.output());
      return job.completePublishing(success, publication.isDrafted());
    }
    quotas.charge(job.owner, success.output().storage(), success.output().bytes());
    return job.complete(success);
  }

  /** Returns once nothing of the attempt runs or can start, with its applications as they ended. */
  List<Application> stop(Attempt attempt) {
    return attempt instanceof Attempt.OfStages stages
        ? runner.stop(stages)
        : programs.stop((Attempt.OfProgram) attempt);
  }

  /** Records that this replica has stopped the job's attempt through no fault of the job's. */
  Job handBack(Lease lease, String reason) {
    return jobs.update(
        lease,
        job -> {
          if (job.handBack()) {
            jobs.log(job, "The attempt was stopped because " + reason + ". It does not count.");
          }
        });
  }
}
