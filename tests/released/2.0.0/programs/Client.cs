// Uses the C# package as the manual shows it: Client.exe PACK.tgp CHANGING_MAP.tgr TOKEN
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using Tickgate;

static class Client
{
    static void Expect(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new InvalidOperationException($"line {line}");
    }

    static List<T> Listed<T>(Action<List<T>> fill)
    {
        var list = new List<T>();
        fill(list);
        return list;
    }

    static void Main(string[] args)
    {
        PlayOffline(File.ReadAllBytes(args[0]));
        Watch(File.ReadAllBytes(args[1]));
        PlayOnline(args[2]);
    }

    static void PlayOffline(byte[] pack)
    {
        var options = new MatchOptions
        {
            Pack = pack, Seconds = 1, Bots = 1, Record = true, KeepUnseen = true,
            Match = { Name = "Final" },
            Seats = { new Entrant { Name = "Ann", Loadout = { ["item"] = "boots" } } },
        };
        using (Match match = Match.OpenOffline(options))
        {
            Expect(match.Step() && match.Info.Name == "Final");
            ReadSeats(match);
            Shop(match, match.Info.Hero);
            LookRound(match);
            Expect(!match.Step(100));
            var events = new List<MatchEvent>();
            while (match.TryNextEvent(out MatchEvent next)) events.Add(next);
            Expect(events.Any(e => e.Kind == EventKind.Gate && e.Unit == match.Info.Hero &&
                                   e.Name == "buy" && e.Verdict == Verdict.Execute && e.Seat == 0));
            Expect(events.Any(e => e.Kind == EventKind.Damage && e.Skill == "hex" && !e.Lethal &&
                                   e.OtherType == "sorcerer" && e.PointX == 1000 && e.Time > 0));
            using (Match cam = match.OpenRewind(0.5)) Expect(cam.Step() && !cam.Step(100));
            using (Match again = Match.OpenReplay(match.GetReplay())) Expect(!again.Step(100));
        }
    }

    static void ReadSeats(Match match)
    {
        List<Seat> seats = Listed<Seat>(match.GetSeats);
        Expect(seats[0].Name == "Ann" && seats[0].Hero == match.Info.Hero && seats[1].Team == 2);
        Expect(match.GetSeatStats(0)["dealt"] == 0 && match.GetLoadout(0)["item"].Skill == "boots");
        Expect(match.GetMeta("match", key: "title") == "Every word");
        Expect(match.Say("hello") && match.Ping(3, 4));
        Expect(match.TryNextChat(out Chat chat) && chat.Text == "hello");
        Expect(match.TryNextChat(out chat) && chat.IsPing && chat.Y == 4);
    }

    static void Shop(Match match, ulong hero)
    {
        Expect(match.GetAttributes(hero)["armor"] == 4);
        Expect(match.Choose("charm") && match.SetButton("buy", true) && match.Step(2));
        Expect(Listed<Slot>(list => match.GetSlots(hero, list)).Single().Skill == "charm");
        Expect(Listed<Ability>(list => match.GetAbilities(hero, list)).Count == 8);
        Expect(match.TryGetAbility(hero, "item", out Ability item) && item.Cooldown == 3);
        Expect(match.GetCosts(hero, "item")["mana"] == 5);
        Expect(Listed<Activity>(list => match.GetActivities(hero, list)).Any(
            activity => activity.Kind == ActivityKind.State && activity.Name == "idle"));
    }

    static void LookRound(Match match)
    {
        var fog = new byte[2];
        match.GetFog(-600, -1500, 1000, 1, 2, fog);
        Expect(match.Info.HasFog && match.IsInFog(-100, -1500) && fog[0] == 255 && fog[1] == 0);
        Expect(Listed<Unit>(list => match.GetUnits(list)).Any(unit => unit.Unseen));
        match.WatchTeam(0);
        List<Unit> units = Listed<Unit>(list => match.GetUnits(list));
        Expect(match.Info.Team == 0 && !units.Any(unit => unit.Unseen));
        ulong performer = units.First(unit => unit.Type == "performer").Id;
        Expect(Listed<Variable>(list => match.GetVariables(performer, list)).Single().Name == "foe");
        Expect(Listed<string>(list => match.GetTags(performer, list)).Contains("dancing"));
    }

    static void Watch(byte[] replay)
    {
        using (Match match = Match.OpenReplay(replay))
        {
            var walls = new Dictionary<ulong, int>();
            do walls[match.Info.WallsSignature] = match.GetWalls().Length; while (match.Step());
            Expect(walls.Values.Distinct().Count() > 2);
            Console.WriteLine($"replay {match.Info.Frame}");
        }
    }

    static void PlayOnline(string token)
    {
        try
        {
            Match.Connect("no token");
            Expect(false);
        }
        catch (TickgateException error)
        {
            Expect(error.Status == Status.BadData);
        }
        using (Match match = Match.Connect(token, new MatchOptions { ConnectTimeout = 60 }))
        {
            while (match.Poll(0.016))
            {
                if (match.Info.State != MatchState.Playing) continue;
                if (!match.TryGetUnit(match.Info.Hero, out Unit hero)) continue;
                match.SetStick("LeftStick", hero.X < 0 ? 1 : -1, 0);
                match.Aim(0, 0);
                match.SetKey("W", true);
            }
            Console.WriteLine($"checksum {match.GetChecksum():x16}");
        }
    }
}
