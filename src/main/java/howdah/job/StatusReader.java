package howdah.job;

import howdah.job.JobRepository.Described;
import howdah.work.Leased;
import howdah.work.Threads;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.hibernate.SessionFactory;
import org.hibernate.StatelessSession;

/**
 * Answers status calls, which are most of all calls. Those that arrive while a query runs share the
 * next one, so that under load a call costs a row and not a thread and a round trip. Each is
 * answered by a query that began after it arrived.
 */
@Singleton
class StatusReader {
  private static final int BATCH = 64;

  /** A view that takes less memory than this is read and held without a reservation. */
  static final int SMALL_VIEW = 64 << 10;

  private static final String SMALL_JOBS =
      Described.SELECT + " and job.size < " + SMALL_VIEW / Leased.MEMORY_PER_BYTE;

  /** Keeps a call in an outage from waiting out both the running query's timeout and its own. */
  private static final int PATIENCE_SECONDS = 8;

  private record Call(String owner, String id, CompletableFuture<Optional<JobView>> answer) {}

  private final BlockingQueue<Call> calls = new LinkedBlockingQueue<>();
  private final SessionFactory sessions;
  private final Thread reader = Threads.named("status").newThread(this::answerCalls);

  StatusReader(SessionFactory sessions) {
    this.sessions = sessions;
  }

  /** Empty if the job is large, or the owner has none with this id. */
  Uni<Optional<JobView>> readIfSmall(String owner, String id) {
    CompletableFuture<Optional<JobView>> answer = new CompletableFuture<>();
    calls.add(new Call(owner, id, answer));
    return Uni.createFrom().completionStage(answer.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS));
  }

  private void answerCalls() {
    try {
      while (true) {
        List<Call> batch = new ArrayList<>(List.of(calls.take()));
        calls.drainTo(batch, BATCH - 1);
        answer(batch);
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    }
  }

  private void answer(List<Call> batch) {
    Map<String, Described> found = new HashMap<>();
    try (StatelessSession session = sessions.openStatelessSession()) {
      session
          .createSelectionQuery(SMALL_JOBS, Described.class)
          .setParameterList("ids", batch.stream().map(Call::id).toList())
          .getResultList()
          .forEach(each -> found.put(each.job().id, each));
      for (Call call : batch) {
        call.answer()
            .complete(
                Optional.ofNullable(found.get(call.id()))
                    .filter(each -> each.job().owner.equals(call.owner()))
                    .map(Described::view));
      }
    } catch (RuntimeException | Error e) {
      batch.forEach(call -> call.answer().completeExceptionally(e));
    }
  }

  void start(@Observes StartupEvent start) {
    reader.start();
  }

  void stop(@Observes ShutdownEvent stop) {
    reader.interrupt();
  }
}
