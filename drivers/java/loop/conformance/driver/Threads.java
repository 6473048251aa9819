package conformance.driver;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.function.Supplier;

/** The threads that a case asks for. */
final class Threads {
  private final Map<String, ExecutorService> named = new HashMap<>();

  /** Makes the call on the thread of that name, and waits for it. */
  <T> T on(String name, Supplier<T> call) {
    named.computeIfAbsent(name, unused -> Executors.newSingleThreadExecutor(Threads::daemon));
    return CompletableFuture.supplyAsync(call, named.get(name)).join();
  }

  void end() {
    named.values().forEach(ExecutorService::shutdown);
    named.clear();
  }

  /** Makes each call on a new thread, all starting at the same moment. */
  static <T> List<T> together(List<Supplier<T>> calls) {
    Phaser start = new Phaser(calls.size());
    List<CompletableFuture<T>> results = new ArrayList<>();
    for (Supplier<T> call : calls) {
      Supplier<T> onceAllAreReady =
          () -> {
            start.arriveAndAwaitAdvance();
            return call.get();
          };
      results.add(CompletableFuture.supplyAsync(onceAllAreReady, task -> daemon(task).start()));
    }
    return results.stream().map(CompletableFuture::join).toList();
  }

  /** One that does not keep the driver from exiting. */
  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    return thread;
  }
}
