"""What each thing that an account supposes adds to its cost.

A cost is roughly minus the natural logarithm of a chance: an account that costs 2.3 more than
another is a tenth as likely. A vigorous throw of the dice that are due costs only its new faces.
They were estimated from how people play, and adjusted on drawn clips and simulated games.
docs/following.md shows this table, and a test keeps the two alike.
"""

# Choosing between accounts
CLOSE = 1.4  # a rival within this of the best is worth a question
CLOSE_IF_IGNORED = 2.5  # in its place, if the best account ignores a handful of dice
CLOSE_IF_SHORT = 2.2  # and if it ignores what may be a throw with a die missing
CLOSE_IF_UNSEEN = 8.0  # and if it ignores dice that changed while the camera was away
CLOSE_PER_SURPRISE = 0.6  # the best account's odd events are roughly priced, so they widen that
UNSURPRISING = 2.0  # what a burst may cost beyond its faces, before they do
MOST_SURPRISE = 4.0  # the most that counts towards that
DISPUTED = 3.0  # a rival within this that scores a turn otherwise has it marked
WITHDRAWING = 0.6  # a rival must be this much better than what is shown, to replace it
OFFERED = 4.5  # once there is a question, a rival within this gets a button
DROPPED_FROM_BEAM = 11.0  # an account this far behind the best is forgotten

# Each die
NEW_FACE = 1.2  # it was thrown or dropped, and so could have shown anything
SLID = 0.4  # it shows a face that the same hand has just lifted
PUT_BACK = 0.7  # it shows a face that was taken out earlier
PUT_BACK_BEFORE_THROWING = 1.6  # added for a banked die, if the loose ones are in the hand
ROLLED_TO_THE_SAME_FACE = 3.0  # added to either of those, if it tumbled
STILL_BESIDE_ROLLERS = 0.3  # it was not seen to roll, although others of its throw were
KNOCKED_YET_THROWN = 3.0  # it seems to be an older die that was knocked over
KNOCKED_FURTHER = 1.0  # for each width, if it is not the nearest that may be the knocked die
OUTSIDE = 0.3  # it lies beyond the tray's floor, and is ignored
SNATCHED = 2.5  # it had gone before the others stopped, and is ignored
SPARE = 3.0  # it was set down during a throw, and is none of the five
ROLLED_YET_NOT_THROWN = 5.0  # added for any die that tumbled beside a throw
BESIDE_A_THROW = 1.5  # once, if some dice were handled just as others were thrown
ODD_DIE_BESIDE_A_THROW = 2.0  # for each of those, unless it is a banked die that was only slid
BESIDE_A_GENTLE_THROW = 2.5  # added, as then nothing tells the two kinds apart

# Handling that is no throw
LONE_DIE = 2.0  # one die is dropped or fiddled with
LONE_DIE_WHEN_DUE = 3.5  # the dice for a throw are in the hand
PUT_BACK_LATER = 1.0  # one die, all the banked ones, or all the loose ones
PUT_BACK_BY_A_CUP_PLAYER = 1.6  # added for the loose ones, as a cup can give the same faces
PUT_BACK_WITH_NO_CHOICE = 1.5  # added for them before the crew is whole, as they must be thrown
ODD_DICE_PUT_BACK = 2.0  # any other few
FIVE_PUT_BACK = 3.0  # each with the face that it had, which takes care
FIVE_DROPPED = 2.0  # between turns, for the next player
FIVE_DROPPED_AT_LEISURE = 1.0  # added, if there was time to shake them
SOME_DROPPED = 4.0  # between turns, while collecting them
DROPPED_AT_LEISURE = 2.0  # added, if cargo is waiting and there was time to shake them
DROPPED_IN_MID_TURN = 6.0  # when a throw of those dice was due
DROPPED_BY_ANOTHER = 1.5  # five dice, from a side other than the last thrower's
DROPPED_VIGOROUSLY = 4.0  # half as much for a lone die

# The manner of a throw
GENTLE = 0.5  # from a cup or from low down, by a player whose habit is not yet known
GENTLER_THAN_USUAL = 2.0  # than that player last threw
HARDER_THAN_USUAL = 1.5  # within one turn
UNSHAKEN = 3.5  # gentle, and at once after the dice were picked up
OTHER_SIDE = 4.0  # less than any broken rule, so that the side never decides alone
OTHER_SIDE_TO_BEGIN = 2.5  # people more often move between their turns
SHARED_SIDE = 1.0  # a player's first throw comes from where the last player's did
LEFT_LYING = 2.0  # for each die that should have been picked up first
CREW_CLEARED = 2.5  # the banked dice are gone, although this player leaves them in the tray
KEPT_UNSEEN = 1.0  # the cargo die that was kept is not in the tray
SET_DOWN_YET_THROWN = 3.0  # they came one by one, and none was seen to move

# The rules
ONE_SHORT = 1.5  # so far; the rest may follow
SEVERAL_SHORT = 4.5  # the same, with more dice to come
ANOTHER_PART = 0.5  # some of them follow, but not all
NEVER_FINISHED = 2.0  # the rest never came
FOURTH_THROW = 3.3  # by the player whose turn has just ended
TOO_MANY = 4.5  # more dice than are due
CREW_THROWN = 6.0  # four or five dice, by the player whose cargo is waiting
ANOTHER_SLIP = 1.5  # in place of the above, straight after a throw that did not count
PASSED_EARLY = 4.0  # with one throw left
PASSED_EARLIER = 1.0  # added, with two left
PASSED_WITH_NOTHING = 0.7  # added, if five dice would also have been a legal throw
TURN_LOST = 1.5  # play went on after a throw that did not count
RESTARTED = 2.0  # the same player went on after two such throws in a row
FIVE_OUT_OF_TURN = 2.0  # in the computer's turn, or with no game
SOME_OUT_OF_TURN = 5.0  # the same, with fewer dice

# What the camera could not make out
AWAITING_A_FIX = 0.8  # a die cannot be read as it lies, and someone will put it right
READ_AS_IT_LIES = 2.5  # nobody did
UNCLEAR_AWAITING_A_FIX = 1.6  # a face is in doubt, and someone will nudge the die
FIX_IGNORED = 2.5  # a die in doubt was lifted, and what came in its place is not its new reading
TRUST_IN_CHANCES = 0.36  # times minus the logarithm of the reader's chance for a face
OFFER_IGNORED = 2.0  # dice that came unseen were no throw, and nobody said so
UNSEEN_THROW = 0.7  # a throw was made while the camera was away
UNSEEN_PART = 2.5  # only part of one was
