package howdah.job;

import howdah.error.HowdahException;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
   * The earliest success with this fingerprint. The literal lets PostgreSQL use its partial index.
   */
  Optional<Job> reusable(String owner, String fingerprint) {
    return find(
            "owner = ?1 and fingerprint = ?2 and state = howdah.job.State.SUCCEEDED order by serial",
            owner,
            fingerprint)
        .firstResultOptional();
  }

  List<Job> before(
      String owner, @Nullable State state, @Nullable String type, long serial, int count) {
    Map<String, Object> values = new HashMap<>(Map.of("owner", owner, "serial", serial));
    StringBuilder query = new StringBuilder("owner = :owner and serial < :serial");
    if (state != null) {
      values.put("state", state);
      query.append(" and state = :state");
    }
    if (type != null) {
      values.put("type", type);
      query.append(" and type = :type");
    }
    return find(query + " order by serial desc", values).range(0, count - 1).list();
  }
}
