package howdah.job;

import howdah.error.HowdahException;
import howdah.run.EngineName;
import howdah.storage.Column;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The table {@code job}. */
@Singleton
class JobRepository implements PanacheRepositoryBase<Job, String> {
  Job owned(String owner, String id, LockModeType lock) {
    return Optional.ofNullable(findById(id, lock))
        .filter(job -> job.owner.equals(owner))
        .orElseThrow(() -> HowdahException.notFound("job", id));
  }

  Optional<Job> firstWith(String owner, @Nullable String idempotencyKey) {
    return idempotencyKey == null
        ? Optional.empty()
        : find("owner = ?1 and idempotencyKey = ?2", owner, idempotencyKey).singleResultOptional();
  }

  /**
   * The earliest succeeded job with this fingerprint on the requested engine. The state is a
   * literal, not a parameter, so that PostgreSQL can use its partial index.
   */
  Optional<Job> reusable(String owner, String fingerprint, EngineName requested) {
    return find(
            "owner = ?1 and fingerprint = ?2 and engine in ?3 and state = howdah.job.State.SUCCEEDED order by serial",
            owner,
            fingerprint,
            requested == EngineName.AUTO
                ? List.of(EngineName.LOCAL, EngineName.YARN)
                : List.of(requested))
        .firstResultOptional();
  }

  /** Reads the jobs' large fields in the same query. */
  List<JobView> views(List<String> ids) {
    return getEntityManager()
        .createQuery(Described.SELECT + " order by job.serial desc", Described.class)
        .setParameter("ids", ids)
        .getResultStream()
        .map(Described::view)
        .toList();
  }

  /** A job with those of its large fields that its view shows. */
  record Described(Job job, String params, @Nullable String effectiveParams, List<Column> columns) {
    static final String SELECT =
        "select job, job.params, job.effectiveParams, job.columns from Job job where job.id in :ids";

    JobView view() {
      return JobView.of(job, params, effectiveParams, columns);
    }
  }
}
