package howdah.job;

import howdah.lease.Threads;
import howdah.web.HowdahException;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.hibernate.SessionFactory;
import org.hibernate.StatelessSession;

/**
 * Reads jobs for status calls, which are most of all calls. Those that arrive while a query runs
 * share the next one, so that under load a call costs a row and not a thread and a round trip. Each
 * is answered by a query that began after it arrived.
 */
@Singleton
class StatusReader {
  private static final int BATCH = 64;

  /** A call may otherwise wait for the query before its own to time out too. */
  private static final int PATIENCE_SECONDS = 9;

  private record Call(String owner, String id, CompletableFuture<Job> answer) {}

  private final BlockingQueue<Call> calls = new LinkedBlockingQueue<>();
  private final SessionFactory sessions;
  private final Thread reader = Threads.named("status").newThread(this::answerCalls);

  StatusReader(SessionFactory sessions) {
    this.sessions = sessions;
  }

  Uni<Job> read(String owner, String id) {
    CompletableFuture<Job> answer = new CompletableFuture<>();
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
    Map<String, Job> found = new HashMap<>();
    try (StatelessSession session = sessions.openStatelessSession()) {
      session.getMultiple(Job.class, batch.stream().map(Call::id).distinct().toList()).stream()
          .filter(Objects::nonNull)
          .forEach(job -> found.put(job.id, job));
    } catch (RuntimeException | OutOfMemoryError e) {
      batch.forEach(call -> call.answer().completeExceptionally(e));
      return;
    }
    for (Call call : batch) {
      Job job = found.get(call.id());
      if (job != null && job.owner.equals(call.owner())) {
        call.answer().complete(job);
      } else {
        call.answer().completeExceptionally(HowdahException.notFound("job", call.id()));
      }
    }
  }

  void start(@Observes StartupEvent start) {
    reader.start();
  }

  void stop(@Observes ShutdownEvent stop) {
    reader.interrupt();
  }
}
