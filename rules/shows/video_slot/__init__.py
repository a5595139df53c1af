"""The Video Slot Challenge, an audience game."""

from rules.api.casino import audience_game
from rules.shows.video_slot.challenge import challenge
from rules.shows.video_slot.odds import odds
from rules.shows.video_slot.settings import VideoSlotSettings

VIDEO_SLOT = audience_game("video-slot", "Video Slot Challenge", challenge, VideoSlotSettings, odds)
