package org.simt.timing.chip;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.simt.config.GpuConfig;
import org.simt.diagnostic.SimtException;
import org.simt.memory.policy.DramQueue;
import org.simt.memory.policy.DramScheduler;
import org.simt.memory.policy.MemoryPolicy;
import org.simt.memory.policy.ReplacementPolicy;

/**
 * Makes and keeps the instances of the memory policies, by their place in the chip. Each is
 * wrapped, so that one which throws or chooses what is not there fails with its name.
 */
final class MemoryPolicies {
  private final ReplacementPolicy.Factory l1Factory;
  private final ReplacementPolicy.Factory l2Factory;
  private final Supplier<DramScheduler> dramFactory;
  private final Role<ReplacementPolicy> l1;
  private final Role<ReplacementPolicy> l2;
  private final Role<DramScheduler> dram;

  MemoryPolicies(GpuConfig config) {
    l1Factory = config.l1ReplacementFactory();
    l2Factory = config.l2ReplacementFactory();
    dramFactory = config.dramSchedulerFactory();
    l1 = new Role<>("l1Replacement", "L1 replacement policy", config);
    l2 = new Role<>("l2Replacement", "L2 replacement policy", config);
    dram = new Role<>("dramScheduler", "DRAM scheduler", config);
  }

  /** An L1 has an instance for each size that the carve-out has left it. */
  ReplacementPolicy forL1(int sm, int sets, int ways) {
    long place = (long) sets << Integer.SIZE | sm;
    return new CheckedReplacement(l1, l1.at(place, () -> l1Factory.create(sets, ways)), ways);
  }

  ReplacementPolicy forL2(int slice, int sets, int ways) {
    return new CheckedReplacement(l2, l2.at(slice, () -> l2Factory.create(sets, ways)), ways);
  }

  DramScheduler forDram(int channel) {
    return new CheckedScheduler(dram, dram.at(channel, dramFactory));
  }

  Map<String, Long> counters() {
    Map<String, Long> sums = new TreeMap<>();
    l1.addCounters(sums);
    l2.addCounters(sums);
    dram.addCounters(sums);
    return sums;
  }

  /** One place where a policy is used, and its instances, which any host thread may add to. */
  private static final class Role<P extends MemoryPolicy> {
    private final String prefix;
    private final String kind;
    private final String name;
    private final Map<Long, P> instances = new ConcurrentHashMap<>();

    Role(String prefix, String kind, GpuConfig config) {
      this.prefix = prefix;
      this.kind = kind;
      this.name = config.get("policy." + prefix);
    }

    P at(long place, Supplier<P> factory) {
      try {
        return instances.computeIfAbsent(
            place, absent -> requireNonNull(factory.get(), "its factory returned null"));
      } catch (RuntimeException | AssertionError | LinkageError e) {
        throw threw("its factory", e);
      }
    }

    void addCounters(Map<String, Long> sums) {
      try {
        for (MemoryPolicy policy : instances.values()) {
          policy
              .counters()
              .forEach((counter, count) -> sums.merge(prefix + "." + counter, count, Long::sum));
        }
      } catch (RuntimeException | AssertionError | LinkageError e) {
        throw threw("counters", e);
      }
    }

    int checked(int choice, int choices, String what) {
      if (choice < 0 || choice >= choices) {
        throw new SimtException(
            subject()
                + " chose "
                + what
                + " "
                + choice
                + ", but must choose from 0 to "
                + (choices - 1));
      }
      return choice;
    }

    /** A policy that was given as a factory has no name but that of its class. */
    private String subject() {
      Optional<P> unnamed =
          instances.values().stream().findAny().filter(any -> name.equals("custom"));
      return "the " + kind + " '" + unnamed.map(any -> any.getClass().getName()).orElse(name) + "'";
    }

    SimtException threw(String where, Throwable cause) {
      return new SimtException(subject() + " failed in " + where + ": " + cause, cause);
    }
  }

  private record CheckedReplacement(Role<?> role, ReplacementPolicy policy, int ways)
      implements ReplacementPolicy {
    @Override
    public int victim(int set) {
      int way;
      try {
        way = policy.victim(set);
      } catch (RuntimeException | AssertionError | LinkageError e) {
        throw role.threw("victim", e);
      }
      return role.checked(way, ways, "way");
    }

    @Override
    public void onHit(int set, int way) {
      try {
        policy.onHit(set, way);
      } catch (RuntimeException | AssertionError | LinkageError e) {
        throw role.threw("onHit", e);
      }
    }

    @Override
    public void onInsert(int set, int way, long line) {
      try {
        policy.onInsert(set, way, line);
      } catch (RuntimeException | AssertionError | LinkageError e) {
        throw role.threw("onInsert", e);
      }
    }
  }

  private record CheckedScheduler(Role<?> role, DramScheduler policy) implements DramScheduler {
    @Override
    public int select(DramQueue queue) {
      int request;
      try {
        request = policy.select(queue);
      } catch (RuntimeException | AssertionError | LinkageError e) {
        throw role.threw("select", e);
      }
      return role.checked(request, queue.size(), "request");
    }
  }
}
