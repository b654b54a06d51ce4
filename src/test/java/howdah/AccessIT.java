package howdah;

import static howdah.testing.Client.id;
import static howdah.testing.Client.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import howdah.testing.Client;
import howdah.testing.Replica;
import howdah.testing.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.jwk.RsaJwkGenerator;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.lang.JoseException;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

class AccessIT {
  private final Replica service = Replica.shared();
  private final Client mine = service.client();
  private final Client theirs = service.otherOwner();

  @Test
  void anotherOwnerSeesTouchesAndReusesNothing() {
    JsonNode dataset = mine.csv("k,v\nsecret,1\n");
    String key = UUID.randomUUID().toString();
    JsonNode job =
        mine.succeed(
            mine.post(
                    "jobs",
                    request("select", dataset, "auto", "{}").toString(),
                    "Idempotency-Key",
                    key)
                .json());
    JsonNode own = theirs.csv("k,v\nsecret,1\n");

    for (String part : List.of("", "/rows", "/rejects", "/files/0")) {
      theirs.get("datasets/" + id(dataset) + part).isProblem(404, "NOT_FOUND");
    }
    for (String part : List.of("", "/results", "/logs", "/events")) {
      theirs.get("jobs/" + id(job) + part).isProblem(404, "NOT_FOUND");
    }
    theirs.send("DELETE", "datasets/" + id(dataset)).isProblem(404, "NOT_FOUND");
    theirs.send("DELETE", "jobs/" + id(job)).isProblem(404, "NOT_FOUND");
    theirs.send("POST", "jobs/" + id(job) + "/cancel").isProblem(404, "NOT_FOUND");
    theirs.send("POST", "datasets?from=" + id(dataset)).isProblem(404, "NOT_FOUND");
    for (JsonNode input : List.of(dataset, job)) {
      theirs
          .post("jobs", request("select", input, "auto", "{}").toString())
          .isProblem(404, "NOT_FOUND");
      theirs
          .post(
              "jobs?dryRun=true",
              request("join", own, "auto", "{with: '" + id(input) + "', on: ['k']}").toString())
          .isProblem(404, "NOT_FOUND");
    }
    JsonNode same =
        theirs.succeed(
            theirs
                .post(
                    "jobs",
                    request("select", own, "auto", "{}").put("reuse", true).toString(),
                    "Idempotency-Key",
                    key)
                .json());
    assertThat(same + theirs.get("jobs").text() + theirs.get("datasets").text())
        .doesNotContain(id(job), id(dataset));
  }

  @Test
  void aKeyIsNeededAndGoesNeitherToTheLogNorToTheWorker() throws IOException {
    mine.succeed(mine.submit("select", mine.text("a\n"), "local", "{}"));

    service.open("/v1/job-types").isProblem(401, "UNAUTHENTICATED");
    new Client(mine.url(), mine.key() + "x").get("jobs").isProblem(401, "UNAUTHENTICATED");
    assertThat(service.log()).doesNotContain(mine.key());
    Path environment =
        Path.of(
            "/proc/" + service.process().children().findFirst().orElseThrow().pid() + "/environ");
    Assumptions.assumeTrue(Files.exists(environment));
    assertThat(Files.readString(environment))
        .contains("PATH=")
        .doesNotContain(mine.key(), "PASSWORD");
  }

  @Test
  void theFoldersInHdfsArePrivate() throws IOException {
    mine.text("a\n");
    try (FileSystem hdfs = Sandbox.shared().hdfs()) {
      for (String folder : List.of("/shared", "/shared/data")) {
        assertThat(hdfs.getFileStatus(new org.apache.hadoop.fs.Path(folder)).getPermission())
            .hasToString("rwx------");
      }
    }
  }

  @Test
  void aTokensSubjectIsAnOwnerOfItsOwn() throws IOException, JoseException {
    RsaJsonWebKey signing = RsaJwkGenerator.generateJwk(2048);
    signing.setKeyId("only");
    HttpServer provider =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    String issuer = "http://localhost:" + provider.getAddress().getPort();
    provider.createContext(
        "/",
        exchange -> {
          String discovery =
              Client.parse(
                      "{issuer: '%1$s', jwks_uri: '%1$s/keys', token_endpoint: '%1$s/token'}"
                          .formatted(issuer))
                  .toString();
          byte[] body =
              (exchange.getRequestURI().getPath().equals("/keys")
                      ? new JsonWebKeySet(signing).toJson()
                      : discovery)
                  .getBytes(UTF_8);
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    provider.start();
    try (Replica oidc =
        new Replica(
                Sandbox.shared(),
                "oidc",
                "HOWDAH_OIDC_ENABLED=true",
                "HOWDAH_OIDC_ISSUER=" + issuer,
                "HOWDAH_OIDC_AUDIENCE=howdah")
            .ready()) {
      long now = Instant.now().getEpochSecond();
      ObjectNode claims =
          Client.JSON
              .createObjectNode()
              .put("iss", issuer)
              .put("aud", "howdah")
              .put("sub", "sandbox")
              .put("iat", now - 600)
              .put("exp", now + 600);
      String url = oidc.client().url();
      String byKey = "datasets/" + id(oidc.client().text("a\n"));

      String byToken = "datasets/" + id(new Client(url, sign(claims, signing)).text("b\n"));

      new Client(url, sign(claims.deepCopy().put("preferred_username", "renamed"), signing))
          .get(byToken)
          .expect(200);
      oidc.client().get(byToken).expect(404);
      for (String subject : List.of("sandbox", "key:sandbox")) {
        new Client(url, sign(claims.deepCopy().put("sub", subject), signing))
            .get(byKey)
            .expect(404);
      }
      for (String token :
          List.of(
              sign(claims.deepCopy().put("aud", "another"), signing),
              sign(claims.deepCopy().put("iss", issuer + "/another"), signing),
              sign(claims.deepCopy().put("exp", now - 300), signing),
              sign(claims.deepCopy().without("sub"), signing),
              sign(claims.deepCopy().without("aud"), signing),
              sign(claims, RsaJwkGenerator.generateJwk(2048)),
              "opaque")) {
        new Client(url, token).get("jobs").isProblem(401, "UNAUTHENTICATED");
      }
    } finally {
      provider.stop(0);
    }
  }

  private static String sign(JsonNode claims, RsaJsonWebKey key) throws JoseException {
    JsonWebSignature token = new JsonWebSignature();
    token.setPayload(claims.toString());
    token.setKey(key.getPrivateKey());
    token.setKeyIdHeaderValue("only");
    token.setAlgorithmHeaderValue("RS256");
    return token.getCompactSerialization();
  }
}
