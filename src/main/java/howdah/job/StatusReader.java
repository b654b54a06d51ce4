package howdah.job;

import howdah.http.Authentication;
import howdah.http.Gates;
import howdah.table.Column;
import howdah.work.Threads;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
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
 * answered by a query that began after it arrived. A large job is read on its own, in turn.
 */
@Singleton
class StatusReader {
  private static final int BATCH = 64;

  private static final String SMALL_JOBS =
      """
      select job, job.params, job.columns from Job job where job.id in :ids
        and length(job.params) + length(cast(job.columns as String)) < 16384""";

  /** A call may otherwise wait for the query before its own to time out too. */
  private static final int PATIENCE_SECONDS = 8;

  private record Call(String owner, String id, CompletableFuture<Optional<JobView>> answer) {}

  private record Found(Job job, String params, List<Column> columns) {}

  private final BlockingQueue<Call> calls = new LinkedBlockingQueue<>();
  private final SessionFactory sessions;
  private final Jobs jobs;
  private final Gates gates;
  private final Thread reader = Threads.named("status").newThread(this::answerCalls);

  StatusReader(SessionFactory sessions, Jobs jobs, Gates gates) {
    this.sessions = sessions;
    this.jobs = jobs;
    this.gates = gates;
  }

  Uni<JobView> read(RoutingContext request, String id) {
    String owner = Authentication.owner(request);
    CompletableFuture<Optional<JobView>> answer = new CompletableFuture<>();
    calls.add(new Call(owner, id, answer));
    return Uni.createFrom()
        .completionStage(answer.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS))
        .chain(
            small ->
                small
                    .map(Uni.createFrom()::item)
                    .orElseGet(
                        () ->
                            gates.descriptions.serve(
                                request, () -> jobs.get(owner, id, JobView::of))));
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
    Map<String, Found> found = new HashMap<>();
    try (StatelessSession session = sessions.openStatelessSession()) {
      session
          .createSelectionQuery(SMALL_JOBS, Found.class)
          .setParameterList("ids", batch.stream().map(Call::id).toList())
          .getResultList()
          .forEach(each -> found.put(each.job().id, each));
    } catch (RuntimeException | OutOfMemoryError e) {
      batch.forEach(call -> call.answer().completeExceptionally(e));
      return;
    }
    for (Call call : batch) {
      call.answer()
          .complete(
              Optional.ofNullable(found.get(call.id()))
                  .filter(each -> each.job().owner.equals(call.owner()))
                  .map(each -> JobView.of(each.job(), each.params(), each.columns())));
    }
  }

  void start(@Observes StartupEvent start) {
    reader.start();
  }

  void stop(@Observes ShutdownEvent stop) {
    reader.interrupt();
  }
}
