package howdah.warehouse;

import howdah.error.HowdahException;
import howdah.error.PartialOutage;
import howdah.hadoop.Cluster;
import howdah.hadoop.Hdfs;
import howdah.settings.Settings;
import howdah.text.Text;
import howdah.work.Threads;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.trino.hive.thrift.metastore.ThriftHiveMetastore;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.lang.reflect.UndeclaredThrowableException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.security.sasl.Sasl;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSaslClientTransport;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Connects to the first of the metastore's addresses that answers, for one call at a time. */
@Startup
@Singleton
public class MetastoreConnections {
  private static final Logger LOG = Logger.getLogger(MetastoreConnections.class);

  private static final int USUAL_PORT = 9083;
  private static final int CONNECT_MILLIS = 2000;
  private static final int PROBE_MILLIS = 5000;
  private static final int ANSWER_MILLIS = 30_000;
  private static final int LONGEST_STRING = 16 << 20;
  private static final int LONGEST_LIST = 1_000_000;

  /** What the metastore says when its own database is away, and also when that refuses a value. */
  private static final Pattern OF_ITS_DATABASE = Pattern.compile("JDO|Nucleus|SQL\\w*Exception");

  /** It may be made again at another address, so it must be safe to repeat. */
  interface Call<T> {
    T on(ThriftHiveMetastore.Client client) throws TException;
  }

  private final List<URI> addresses;

  /** The metastore's principal, if it asks for Kerberos. */
  private final @Nullable String principal;

  private volatile int preferred;

  /**
   * While it is, calls are refused at once, so that they do not hold up their owners' other work.
   */
  private volatile boolean isUnresponsive;

  MetastoreConnections(Settings settings, Cluster cluster) {
    Configuration site = cluster.hive();
    List<String> given = settings.hive().metastore().orElse(List.of());
    given.stream()
        .filter(address -> !isAddress(address))
        .findFirst()
        .ifPresent(
            wrong -> {
              throw new ConfigurationException(
                  "HOWDAH_HIVE_METASTORE must list addresses such as thrift://host:9083, and not "
                      + wrong
                      + ".");
            });
    // A hive-site.xml that names ZooKeeper, or no metastore, must not keep Howdah from starting.
    addresses =
        (given.isEmpty()
                ? Stream.of(StringUtils.split(setting(site, "uris").orElse(""), ", \n\t"))
                : given.stream())
            .filter(MetastoreConnections::isAddress)
            .map(address -> URI.create(address.strip()))
            .toList();
    boolean usesKerberos =
        setting(site, "sasl.enabled")
            .map(Boolean::parseBoolean)
            .orElse(UserGroupInformation.isSecurityEnabled());
    principal =
        usesKerberos
            ? settings
                .hive()
                .principal()
                .or(() -> setting(site, "kerberos.principal"))
                .orElse("hive/_HOST")
            : null;
  }

  /** Since Hive 3, each setting also has a name without the first word. */
  private static Optional<String> setting(Configuration site, String name) {
    return Optional.ofNullable(
            site.getTrimmed(
                "metastore." + (name.equals("uris") ? "thrift.uris" : name),
                site.getTrimmed("hive.metastore." + name)))
        .filter(value -> !value.isEmpty());
  }

  private static boolean isAddress(String text) {
    return text.strip().matches("thrift://[A-Za-z\\d]([A-Za-z\\d.-]*[A-Za-z\\d])?(:\\d{1,5})?/?");
  }

  public boolean isConfigured() {
    return !addresses.isEmpty();
  }

  /** Throws unless the metastore and its database answer. */
  public void probe() {
    try {
      call(PROBE_MILLIS, client -> client.getDatabases("default"));
      isUnresponsive = false;
    } catch (HowdahException e) {
      isUnresponsive = ExceptionUtils.indexOfType(e, SocketTimeoutException.class) >= 0;
      throw e;
    }
  }

  <T> T call(Call<T> call) {
    if (!isConfigured()) {
      throw HowdahException.invalid(
          "hive",
          "this service has no metastore. The administrator can set HOWDAH_HIVE_METASTORE.");
    } else if (isUnresponsive) {
      throw unavailable(null);
    }
    return call(ANSWER_MILLIS, call);
  }

  private <T> T call(int answerMillis, Call<T> call) {
    HowdahException failure = unavailable(null);
    for (int tried = 0, first = preferred; tried < addresses.size(); tried++) {
      int number = (first + tried) % addresses.size();
      try (TTransport transport = open(addresses.get(number), answerMillis)) {
        ThriftHiveMetastore.Client client =
            new ThriftHiveMetastore.Client(
                new TBinaryProtocol(transport, LONGEST_STRING, LONGEST_LIST));
        if (principal == null) {
          client.setUgi(UserGroupInformation.getLoginUser().getShortUserName(), List.of());
        }
        T answer = ask(client, call);
        preferred = number;
        return answer;
      } catch (TTransportException | IOException e) {
        LOG.debugf(e, "The metastore is unavailable");
        failure = unavailable(e);
      } catch (TException e) {
        String said = String.valueOf(e.getMessage());
        String shown =
            Text.storable(StringUtils.abbreviate(said.lines().findFirst().orElse(""), 300));
        if (!Hdfs.OUTAGE.matcher(said).find()) {
          throw HowdahException.invalid("hive", "the metastore refuses: " + shown);
        }
        // HDFS may be away, or the metastore may never reach it under the name that Howdah uses.
        LOG.warnf("The metastore: %s", shown);
        failure =
            HowdahException.unavailable(
                "The metastore cannot reach the table's folder in HDFS (" + shown + ").",
                new PartialOutage(new Hdfs.UnclassifiedFailure(e)));
      }
    }
    throw failure;
  }

  /**
   * A fault of the metastore's database or network is the metastore's outage, unless the call meets
   * it again while other calls work.
   */
  private static <T> T ask(ThriftHiveMetastore.Client client, Call<T> call) throws TException {
    try {
      return call.on(client);
    } catch (TException e) {
      String said = String.valueOf(e.getMessage());
      if (!OF_ITS_DATABASE.matcher(said).find() && !Hdfs.OUTAGE.matcher(said).find()) {
        throw e;
      }
    }
    try {
      client.getDatabases("default");
    } catch (TException away) {
      throw new TTransportException(away);
    }
    return call.on(client);
  }

  private static HowdahException unavailable(@Nullable Exception cause) {
    return HowdahException.unavailable("The metastore is unavailable.", new PartialOutage(cause));
  }

  private TTransport open(URI address, int answerMillis) throws IOException, TTransportException {
    TSocket socket =
        new TSocket(
            new TConfiguration(),
            address.getHost(),
            address.getPort() < 0 ? USUAL_PORT : address.getPort(),
            answerMillis,
            CONNECT_MILLIS);
    try {
      if (principal == null) {
        socket.open();
        return socket;
      }
      String[] parts =
          StringUtils.split(
              SecurityUtil.getServerPrincipal(principal, address.getHost())
                  .replace("_HOST", address.getHost()),
              "/@");
      UserGroupInformation user = UserGroupInformation.getLoginUser();
      user.checkTGTAndReloginFromKeytab();
      return user.doAs(
          (PrivilegedExceptionAction<TTransport>)
              () -> {
                TTransport secured =
                    new TSaslClientTransport(
                        "GSSAPI",
                        null,
                        parts[0],
                        parts.length > 1 ? parts[1] : address.getHost(),
                        Map.of(Sasl.QOP, "auth-conf,auth-int,auth", Sasl.SERVER_AUTH, "true"),
                        null,
                        socket);
                secured.open();
                return secured;
              });
    } catch (InterruptedException e) {
      socket.close();
      throw Threads.stopping();
    } catch (IOException | UndeclaredThrowableException e) {
      socket.close();
      throw new IOException(e);
    }
  }
}
