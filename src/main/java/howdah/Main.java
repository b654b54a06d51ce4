package howdah;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.annotations.QuarkusMain;

@QuarkusMain
public class Main {

  public static void main(String... arguments) {
    // Quarkus would answer a query such as delimiter=| with a bare 400. RequestPreparation checks
    // instead.
    System.setProperty("vertx.disableURIValidation", "true");
    Quarkus.run(arguments);
  }
}
