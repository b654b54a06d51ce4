package howdah.webhook;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import howdah.text.Ids;
import howdah.work.Database;
import howdah.work.Dispatcher;
import howdah.work.Lease;
import howdah.work.WorkQueue;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;

/** Keeps messages in PostgreSQL until any replica has delivered them, or has given up. */
@Singleton
public class Webhooks {
  /** The pauses before the attempts after the first. Together they come to about three days. */
  private static final List<Duration> PAUSES =
      Stream.of("2s", "5s", "15s", "1m", "5m", "30m", "2h", "5h", "10h", "14h", "20h", "24h")
          .map(pause -> Duration.parse("PT" + pause))
          .toList();

  /** Each message on its way takes a thread. No receiver, and no owner, can take them all. */
  private static final int MOST_AT_ONCE = 128;

  private static final int MOST_FOR_AN_OWNER = 32;
  private static final int MOST_FOR_AN_ENDPOINT = 4;

  private record Claimed(Sender.Message message, Instant now) {}

  private final Database database;
  private final Sender sender;
  private final ObjectMapper json;
  private final Event<Notification.Changed> changes;

  Webhooks(
      Database database, Sender sender, ObjectMapper json, Event<Notification.Changed> changes) {
    this.database = database;
    this.sender = sender;
    this.json = json;
    this.changes = changes;
  }

  /** Call it within the transaction that finishes the job, so that both happen or neither. */
  public void jobFinished(String owner, String job, String url, Instant time, Object data) {
    ObjectNode body =
        json.createObjectNode().put("type", "job.finished").put("timestamp", time.toString());
    database.update(
        "insert into webhook (id, owner, job_id, url, body) values (?, ?, ?, ?, ?)",
        Ids.next("msg"),
        owner,
        job,
        url,
        body.set("data", json.valueToTree(data)).toString());
  }

  void start(@Observes StartupEvent start, Dispatcher dispatcher) {
    String due =
        """
        due_at <= now() and (owner, endpoint) not in (
          select owner, endpoint from webhook where leased_until > now() group by 1, 2 having count(*) >= %d)"""
            .formatted(MOST_FOR_AN_ENDPOINT);
    dispatcher.open(
        WorkQueue.fair("Webhooks", "webhook", due, this::deliver)
            .atMost(MOST_AT_ONCE)
            .atMostPerOwner(MOST_FOR_AN_OWNER));
  }

  private void deliver(Lease lease) {
    List<Claimed> found =
        database.query(
            "select url, body, attempts, now() from webhook where id = ?",
            row ->
                new Claimed(
                    new Sender.Message(
                        lease.id(),
                        lease.owner(),
                        row.getString(1),
                        row.getString(2),
                        row.getInt(3)),
                    row.getTimestamp(4).toInstant()),
            lease.id());
    for (Claimed claimed : found) {
      Sender.Reply reply = sender.send(claimed.message(), claimed.now());
      database.inTransaction(() -> record(claimed.message(), reply));
    }
  }

  /** Records the attempt's outcome, unless another replica has recorded this attempt first. */
  private Notification record(Sender.Message message, Sender.Reply reply) {
    int attempts = message.attempts() + 1;
    boolean again = reply.error() != null && !reply.isFinal() && attempts <= PAUSES.size();
    Notification.State state =
        again
            ? Notification.State.PENDING
            : reply.error() == null ? Notification.State.DELIVERED : Notification.State.FAILED;
    Notification notification = new Notification(state, attempts, reply.error());
    String change =
        again
            ? "update webhook set attempts = attempts + 1, due_at = "
                + Database.fromNow(pauseAfter(attempts, reply))
            : "delete from webhook";
    database
        .query(
            change + " where id = ? and attempts = ? returning job_id",
            row -> row.getString(1),
            message.id(),
            message.attempts())
        .forEach(job -> changes.fire(new Notification.Changed(job, notification)));
    return notification;
  }

  /** Adds up to a tenth at random, so that messages that failed together are retried apart. */
  private static Duration pauseAfter(int attempts, Sender.Reply reply) {
    Duration pause = ObjectUtils.max(PAUSES.get(attempts - 1), reply.retryAfter());
    return pause.plusMillis(ThreadLocalRandom.current().nextLong(pause.toMillis() / 10));
  }
}
