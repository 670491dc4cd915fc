// Plays a seat of the arena: walks to the middle, and casts at it once a second.
using System;
using Tickgate;

static class Client
{
    static int Main(string[] args)
    {
        try
        {
            using (var match = Match.Connect(args.Length == 1 ? args[0] : ""))
            {
                while (match.Poll(0.016)) Play(match); // A game waits for its screen: Poll().
                Console.WriteLine("finished after {0} frames, checksum {1:x16}",
                                  match.Info.Frame, match.GetChecksum());
                return 0;
            }
        }
        catch (TickgateException error)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }

    static void Play(Match match)
    {
        MatchInfo info = match.Info;
        while (match.TryNextEvent(out MatchEvent e))
        {
            if (e.Kind == EventKind.Gate && e.Unit == info.Hero && e.Verdict == Verdict.Drop)
            {
                Console.WriteLine($"{e.Name} was dropped ({e.Reason}), blocked by {e.By}");
            }
        }
        if (info.State != MatchState.Playing || !match.TryGetUnit(info.Hero, out Unit hero)) return;
        match.SetStick("LeftStick", hero.X < 0 ? 1 : -1, 0);
        match.Aim(0, 0);
        match.SetKey("Q", info.Frame % info.Hz < info.Hz / 2);
    }
}
